#include "read/read.h"

#include "base/limits.h"
#include "profile/redact.h"
#include "read/reader.h"
#include "read/table/text.h"

extern const PpReader pp_json_reader;

/* The first whose probe accepts a text reads it, so the least demanding come last. */
static const PpReader *const readers[] = {
    &pp_json_reader,
    &pp_table_reader,
    NULL,
};

/* Files that users pass by mistake, by their first bytes. */
static const struct {
    const char *magic;
    const char *advice;
} foreign_files[] = {
    { "PERFILE", "is perf's binary recording; pass the output of "
                 "\"perf report --stdio --no-children -i perf.data\"" },
    { "gmon\x01", "is gprof's binary recording; pass the output of \"gprof PROGRAM gmon.out\"" },
    { "\177ELF", "is a program, not a profile; profile it first, as with "
                 "\"maqao oneview -R1 -- PROGRAM\" or \"perf record PROGRAM\"" },
    { "PK\x03\x04", "is a zip archive or a workbook; unpack it, or save the sheet as CSV" },
    { "\xd0\xcf\x11\xe0", "is an Excel workbook; save the sheet as CSV" },
    { "\x1f\x8b", "is compressed with gzip; unpack it first" },
    { "%PDF-", "is a PDF document; pass the profile that it was made from" },
};

static gboolean
check_is_text(const PpSource *source, GError **error)
{
    PpPlace place = { source->path, 1 };

    for (gsize i = 0; i < G_N_ELEMENTS(foreign_files); i++) {
        if (g_str_has_prefix(source->text, foreign_files[i].magic)) {
            return pp_fail_at(error, PP_ERROR_PARSE, place, "%s", foreign_files[i].advice);
        }
    }
    if (strspn(source->text, " \t\r\n") == source->length) {
        return pp_fail_at(error, PP_ERROR_PARSE, place,
                          "is empty; check that the profiler or the copy finished");
    }
    for (PpLine line = pp_source_lines(source); pp_line_next(&line);) {
        if (memchr(line.text, '\0', line.length) != NULL) {
            return pp_fail_at(error, PP_ERROR_PARSE, line.place,
                              "holds binary data, not text; pass a profiler's text, CSV or HTML "
                              "output");
        }
        if (line.length > PP_MAX_LINE_BYTES) {
            return pp_fail_at(error, PP_ERROR_LIMIT, line.place,
                              "the line is longer than the limit of 16 MiB; check that the file "
                              "kept its line ends");
        }
        if (line.place.line > PP_MAX_ROWS) {
            return pp_fail_at(error, PP_ERROR_LIMIT, line.place,
                              "more than the limit of 10 million rows; export fewer rows");
        }
    }
    return TRUE;
}

static gboolean
read_source(PpProfile *profile, PpSource *source, GError **error)
{
    if (source == NULL || !check_is_text(source, error)) {
        return FALSE;
    }
    for (const PpReader *const *reader = readers; *reader != NULL; reader++) {
        if ((*reader)->probe(source)) {
            return (*reader)->read(profile, source, error);
        }
    }
    return pp_fail_at(error, PP_ERROR_PARSE, (PpPlace){ source->path, 1 },
                      "is not a known kind of profile; pass a ONE View folder, page or table, the "
                      "text of perf report or gprof, folded stacks, an Advisor survey, or a table "
                      "with the columns Name and Time (s)");
}

/* An input that is being added. */
typedef struct {
    PpProfile *profile;
    PpReadFlags flags;
    guint first_input, first_run;
    GChecksum *checksum;
} Addition;

static Addition
begin_input(PpProfile *profile, const char *path, PpReadFlags flags)
{
    g_autofree char *name = g_path_get_basename(path);
    Addition addition = {
        .profile = profile,
        .flags = flags,
        .first_input = profile->inputs->len,
        .first_run = profile->runs->len,
        .checksum = flags & PP_READ_NO_HASH ? NULL : g_checksum_new(G_CHECKSUM_SHA256),
    };

    pp_profile_add_input(profile, name)->path = pp_profile_intern(profile, path);
    return addition;
}

static gboolean
end_input(Addition addition, gboolean is_read)
{
    PpProfile *profile = addition.profile;
    g_autoptr(GChecksum) checksum = addition.checksum;

    if (!is_read) {
        g_ptr_array_set_size(profile->runs, (int)addition.first_run);
        g_ptr_array_set_size(profile->inputs, (int)addition.first_input);
        return FALSE;
    }
    PpInput *first = pp_profile_input(profile, addition.first_input);

    /* A stored profile brings the hash of what it was made from. */
    if (checksum != NULL && !first->is_restored) {
        first->sha256 = pp_profile_intern(profile, g_checksum_get_string(checksum));
    }
    for (guint i = addition.first_input; i < profile->inputs->len; i++) {
        if (!(addition.flags & PP_READ_KEEP_PATHS)) {
            pp_profile_redact(profile, i);
        }
    }
    return TRUE;
}

gboolean
pp_read_path(PpProfile *profile, const char *path, PpReadFlags flags, GError **error)
{
    Addition addition =
        begin_input(profile, g_str_equal(path, "-") ? "standard input" : path, flags);
    g_autoptr(PpSource) source = pp_source_read(path, addition.checksum, error);

    return end_input(addition, read_source(profile, source, error));
}

gboolean
pp_read_memory(PpProfile *profile, const char *name, const void *bytes, gsize length,
               PpReadFlags flags, GError **error)
{
    Addition addition = begin_input(profile, name, flags);
    g_autoptr(PpSource) source =
        pp_source_from_memory(name, bytes, length, addition.checksum, error);

    return end_input(addition, read_source(profile, source, error));
}
