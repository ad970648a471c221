#include "read/text_check.h"

#include "base/limits.h"

#define PERF "pass the output of \"perf report --stdio --no-children -i perf.data\""

/* Files that users pass by mistake, by their first bytes. */
static const struct {
    const char *magic;
    const char *advice;
} foreign_files[] = {
    { "PERFILE", "is perf's binary recording; " PERF },
    { "gmon\x01", "is gprof's binary recording; pass the output of \"gprof PROGRAM gmon.out\"" },
    { "\177ELF", "is a program, not a profile; profile it first, as with "
                 "\"maqao oneview -R1 -- PROGRAM\" or \"perf record PROGRAM\"" },
    { "PK\x03\x04", "is a zip archive or a workbook; unpack it, or save the sheet as CSV" },
    { "\xd0\xcf\x11\xe0", "is an Excel workbook; save the sheet as CSV" },
    { "\x1f\x8b", "is compressed with gzip; unpack it first" },
    { "\3757zXZ", "is compressed with xz; unpack it first" },
    { "\x28\xb5\x2f\xfd", "is compressed with zstd; unpack it first" },
    { "BZh9", "is compressed with bzip2; unpack it first" },
    { "%PDF-", "is a PDF document; pass the profile that it was made from" },
};

static gboolean
check_magic(const PpSource *source, GError **error)
{
    for (gsize i = 0; i < G_N_ELEMENTS(foreign_files); i++) {
        if (pp_starts_with(source->text, foreign_files[i].magic)) {
            return pp_fail_at(error, PP_ERROR_PARSE, (PpPlace){ source->path, 1 }, "%s",
                              foreign_files[i].advice);
        }
    }
    return TRUE;
}

gboolean
pp_check_more_text(PpTextCheck *check, const PpSource *source, GError **error)
{
    const char *text = source->text;
    gboolean may_hold_nul = pp_source_is_utf16(source);

    if (check->lines == 0 && !check_magic(source, error)) {
        return FALSE;
    }
    while (check->checked < source->length) {
        const char *stop = strchrnul(text + check->checked, '\n');
        PpPlace place = { source->path, check->lines + 1 };
        gsize end = (gsize)(stop - text);

        if (*stop == '\0' && end < source->length && !may_hold_nul) {
            return pp_fail_at(error, PP_ERROR_PARSE, place,
                              "holds binary data, not text; pass a profiler's text, CSV or HTML "
                              "output");
        }
        if (end - check->line_start > PP_MAX_LINE_BYTES) {
            return pp_fail_at(error, PP_ERROR_LIMIT, place,
                              "the line is longer than the limit of 16 MiB; check that the file "
                              "kept its line ends");
        }
        if (place.line > PP_MAX_ROWS) {
            return pp_fail_at(error, PP_ERROR_LIMIT, place,
                              "more than the limit of 10 million rows; export fewer rows");
        }
        check->checked = MIN(end + 1, source->length);
        if (*stop == '\n') {
            check->lines++;
            check->line_start = check->checked;
        }
    }
    return TRUE;
}

gboolean
pp_check_is_filled(const PpSource *source, GError **error)
{
    return strspn(source->text, " \t\r\n") < source->length ||
           pp_fail_at(error, PP_ERROR_PARSE, (PpPlace){ source->path, 1 },
                      "is empty; check that the profiler or the copy finished");
}

/* Other texts of the profilers, by a phrase near their start. */
static const struct {
    const char *phrase;
    const char *advice;
} foreign_texts[] = {
    { "Performance counter stats for",
      "is the output of perf stat, which lists no functions; " PERF },
    { "Source code & Disassembly of", "is the output of perf annotate; " PERF },
    { " cpu-clock:", "is the output of perf script; " PERF },
    { " cycles:", "is the output of perf script; " PERF },
    { "# callgrind format", "is a Callgrind profile, which perfplate does not read; pass a table "
                            "with the columns Name and Cycles" },
};

gboolean
pp_fail_unknown_text(const PpSource *source, GError **error)
{
    const char *advice = "is not a known kind of profile; pass a ONE View folder, page or table, "
                         "the text of perf report or gprof, folded stacks, an Advisor survey, or a "
                         "table with the columns Name and Time (s)";

    for (gsize i = G_N_ELEMENTS(foreign_texts); i-- > 0;) {
        if (g_strstr_len(source->text, 1024, foreign_texts[i].phrase) != NULL) {
            advice = foreign_texts[i].advice;
        }
    }
    return pp_fail_at(error, PP_ERROR_PARSE, (PpPlace){ source->path, 1 }, "%s", advice);
}
