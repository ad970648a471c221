#include "read/read.h"

#include "profile/paths.h"
#include "profile/redact.h"
#include "read/oneview/experiment.h"
#include "read/oneview/html.h"
#include "read/oneview/run_files.h"
#include "read/oneview/text_report.h"
#include "read/reader.h"
#include "read/table/text.h"
#include "read/text_check.h"

extern const PpReader pp_json_reader, pp_perf_reader, pp_gprof_reader, pp_advisor_reader,
    pp_folded_reader;

/* The first whose probe accepts a text reads it, so the least demanding come last. */
static const PpReader *const readers[] = {
    &pp_json_reader,
    &pp_html_reader,
    &pp_text_report_reader,
    &pp_run_file_reader,
    &pp_perf_reader,
    &pp_gprof_reader,
    &pp_advisor_reader,
    /* Any text with a header and numbers passes for a table. */
    &pp_table_reader,
    &pp_folded_reader,
};

/* A folder of more files than this is not searched for a lone profile. */
#define MAX_LOOSE_FILES 200U

/* An input that is being added. */
typedef struct {
    PpProfile *profile;
    PpReadFlags flags;
    guint first_input, first_run;
    GChecksum *checksum;
    GPtrArray *paths;
} Addition;

const PpReader *
pp_reader_find(const PpSource *source)
{
    for (gsize i = 0; i < G_N_ELEMENTS(readers); i++) {
        if (readers[i]->probe(source)) {
            return readers[i];
        }
    }
    return NULL;
}

static gboolean
read_source(PpProfile *profile, PpSource *source, GError **error)
{
    if (source == NULL || !pp_check_is_filled(source, error)) {
        return FALSE;
    }
    const PpReader *reader = pp_reader_find(source);

    return reader != NULL ? reader->read(profile, source, error)
                          : pp_fail_unknown_text(source, error);
}

static gboolean
read_file(const Addition *addition, const char *path, GError **error)
{
    g_autoptr(PpSource) source = pp_source_read(path, addition->checksum, error);

    return read_source(addition->profile, source, error);
}

static gboolean
is_profile(const char *path)
{
    g_autoptr(PpSource) source =
        g_file_test(path, G_FILE_TEST_IS_REGULAR) ? pp_source_read(path, NULL, NULL) : NULL;
    const PpReader *reader =
        source != NULL && pp_check_is_filled(source, NULL) ? pp_reader_find(source) : NULL;

    /* Any JSON passes its reader's probe, and any HTML likewise. */
    if (reader == &pp_json_reader) {
        return strstr(source->text, "\"perfplate\"") != NULL;
    }
    return reader == &pp_html_reader ? strstr(source->text, "MAQAO_theme") != NULL
                                     : reader != NULL && reader != &pp_run_file_reader;
}

/* A folder without ONE View's files will do if it holds one profile of any kind. */
static gboolean
read_loose_file(const Addition *addition, const char *folder, GError **error)
{
    g_autoptr(GPtrArray) paths = pp_folder_list(folder, error);
    g_autoptr(GPtrArray) profiles = g_ptr_array_new();

    if (paths == NULL) {
        return FALSE;
    }
    for (guint i = 0; i < paths->len && paths->len <= MAX_LOOSE_FILES; i++) {
        if (is_profile(paths->pdata[i])) {
            g_ptr_array_add(profiles, paths->pdata[i]);
        }
    }
    /* Reading a recording says how to turn it into a profile. */
    for (guint i = 0; i < paths->len && profiles->len == 0; i++) {
        if ((g_str_has_suffix(paths->pdata[i], "/perf.data") ||
             g_str_has_suffix(paths->pdata[i], "/gmon.out")) &&
            g_file_test(paths->pdata[i], G_FILE_TEST_IS_REGULAR)) {
            g_ptr_array_add(profiles, paths->pdata[i]);
        }
    }
    if (profiles->len == 0) {
        return pp_fail_at(error, PP_ERROR_NO_DATA, (PpPlace){ .file = folder },
                          "holds no ONE View report; pass the folder that \"maqao oneview\" wrote, "
                          "or a profile's file");
    }
    return profiles->len == 1 ? read_file(addition, profiles->pdata[0], error)
                              : pp_fail_several(error, folder, profiles, "profile");
}

static gboolean
read_folder(const Addition *addition, const char *folder, GError **error)
{
    g_autoptr(GArray) parts = pp_parts_find(folder, error);

    if (parts == NULL) {
        return FALSE;
    }
    return parts->len > 0 ? pp_experiment_read(addition->profile, parts, addition->checksum, error)
                          : read_loose_file(addition, folder, error);
}

static Addition
begin_input(PpProfile *profile, const char *name, PpReadFlags flags)
{
    g_autofree char *last_name = pp_path_last_name(name);
    Addition addition = {
        .profile = profile,
        .flags = flags,
        .first_input = profile->inputs->len,
        .first_run = profile->runs->len,
        .checksum = flags & PP_READ_NO_HASH ? NULL : g_checksum_new(G_CHECKSUM_SHA256),
        .paths = g_ptr_array_new_with_free_func(g_free),
    };

    pp_profile_add_input(profile, last_name);
    return addition;
}

/* A new input may need the others' names to be longer. */
static void
name_inputs(PpProfile *profile)
{
    g_autoptr(GPtrArray) named = g_ptr_array_new();
    g_autoptr(GPtrArray) paths = g_ptr_array_new();

    for (guint i = 0; i < profile->inputs->len; i++) {
        PpInput *input = pp_profile_input(profile, i);

        if (input->paths != NULL && !input->is_restored) {
            g_ptr_array_add(named, input);
            g_ptr_array_add(paths, input->paths->pdata[0]);
        }
    }
    g_auto(GStrv) names =
        paths->len > 1 ? pp_path_endings((const char *const *)paths->pdata, paths->len) : NULL;

    for (guint i = 0; names != NULL && i < named->len; i++) {
        ((PpInput *)named->pdata[i])->name = pp_profile_intern(profile, names[i]);
    }
}

static gboolean
end_input(Addition addition, gboolean is_read)
{
    PpProfile *profile = addition.profile;
    g_autoptr(GChecksum) checksum = addition.checksum;
    g_autoptr(GPtrArray) paths = addition.paths;

    if (!is_read) {
        g_ptr_array_set_size(profile->runs, (int)addition.first_run);
        g_ptr_array_set_size(profile->inputs, (int)addition.first_input);
        return FALSE;
    }
    PpInput *first = pp_profile_input(profile, addition.first_input);

    /* A stored profile brings the name and the hash of what it was made from. */
    if (checksum != NULL && !first->is_restored) {
        first->sha256 = pp_profile_intern(profile, g_checksum_get_string(checksum));
    }
    if (paths->len > 0) {
        first->paths = g_steal_pointer(&paths);
    }
    for (guint i = addition.first_input;
         i < profile->inputs->len && !(addition.flags & PP_READ_KEEP_PATHS); i++) {
        pp_profile_redact(profile, i);
    }
    name_inputs(profile);
    return TRUE;
}

/* The files of the last input and this one, if they are parts of one experiment; or else NULL. */
static GArray *
join_parts(const PpProfile *profile, const char *path)
{
    const GPtrArray *earlier = profile->inputs->len > 0
                                   ? pp_profile_input(profile, profile->inputs->len - 1)->paths
                                   : NULL;
    g_autoptr(GArray) parts = pp_parts_new();
    gboolean are_parts = earlier != NULL && pp_parts_add(parts, path);

    for (guint i = 0; are_parts && i < earlier->len; i++) {
        are_parts = pp_parts_add(parts, earlier->pdata[i]);
    }
    return are_parts && pp_parts_make_one_run(parts) ? g_steal_pointer(&parts) : NULL;
}

/* Puts the input that is being added in the place of the one before it. */
static void
replace_previous_input(Addition *addition)
{
    PpProfile *profile = addition->profile;

    g_ptr_array_remove_index(profile->inputs, --addition->first_input);
    while (addition->first_run > 0 &&
           pp_profile_run(profile, addition->first_run - 1)->input == addition->first_input) {
        g_ptr_array_remove_index(profile->runs, --addition->first_run);
    }
    for (guint i = addition->first_run; i < profile->runs->len; i++) {
        pp_profile_run(profile, i)->input = addition->first_input;
    }
}

static gboolean
read_joined(PpProfile *profile, const GArray *parts, PpReadFlags flags, GError **error)
{
    Addition addition = begin_input(profile, g_array_index(parts, PpPart, 0).path, flags);
    gboolean is_read = pp_experiment_read(profile, parts, addition.checksum, error);

    for (guint i = 0; i < parts->len; i++) {
        g_ptr_array_add(addition.paths,
                        g_canonicalize_filename(g_array_index(parts, PpPart, i).path, NULL));
    }
    if (is_read) {
        replace_previous_input(&addition);
    }
    return end_input(addition, is_read);
}

/* A report's front page lists no functions, so it stands for its folder. The caller frees that. */
static char *
folder_of(const char *path)
{
    if (g_file_test(path, G_FILE_TEST_IS_DIR)) {
        return g_strdup(path);
    }
    g_autofree char *name = g_path_get_basename(path);
    g_autofree char *folder = g_path_get_dirname(path);

    return g_str_equal(name, "index.html") && g_file_test(path, G_FILE_TEST_EXISTS) &&
                   pp_folder_has_pages(folder)
               ? g_steal_pointer(&folder)
               : NULL;
}

gboolean
pp_read_path(PpProfile *profile, const char *path, PpReadFlags flags, GError **error)
{
    if (g_str_equal(path, "-")) {
        Addition addition = begin_input(profile, "standard input", flags);

        return end_input(addition, read_file(&addition, path, error));
    }
    g_autoptr(GArray) parts = join_parts(profile, path);

    if (parts != NULL) {
        return read_joined(profile, parts, flags, error);
    }
    g_autofree char *folder = folder_of(path);
    char *whole_path = g_canonicalize_filename(folder != NULL ? folder : path, NULL);
    Addition addition = begin_input(profile, whole_path, flags);

    g_ptr_array_add(addition.paths, whole_path);
    return end_input(addition, folder != NULL ? read_folder(&addition, folder, error)
                                              : read_file(&addition, path, error));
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
