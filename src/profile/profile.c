#include "profile/profile.h"

#include <sys/stat.h>

#include "base/limits.h"
#include "base/rich.h"

typedef struct {
    dev_t device;
    ino_t inode;
} FileIdentity;

static void
input_free(gpointer data)
{
    PpInput *input = data;

    g_clear_pointer(&input->paths, g_ptr_array_unref);
    g_ptr_array_unref(input->notes);
    g_free(input);
}

void
pp_run_free_rows(PpRun *run)
{
    g_array_unref(run->categories);
    g_array_unref(run->global_metrics);
    g_array_unref(run->functions);
    g_array_unref(run->loops);
    pp_sheet_clear(&run->function_values);
    pp_sheet_clear(&run->loop_values);
    g_hash_table_unref(run->loop_regions);
}

static void
run_free(gpointer data)
{
    PpRun *run = data;

    pp_run_free_rows(run);
    g_array_unref(run->repeats);
    g_free(run);
}

PpProfile *
pp_profile_new(void)
{
    PpProfile *profile = g_new(PpProfile, 1);

    *profile = (PpProfile){
        .inputs = g_ptr_array_new_with_free_func(input_free),
        .runs = g_ptr_array_new_with_free_func(run_free),
        .files = g_array_new(FALSE, FALSE, sizeof(FileIdentity)),
        .strings = g_string_chunk_new(16384),
        .interned = g_hash_table_new(g_str_hash, g_str_equal),
        .with_slash = g_hash_table_new(NULL, NULL),
    };
    return profile;
}

void
pp_profile_free(PpProfile *profile)
{
    if (profile == NULL) {
        return;
    }
    g_ptr_array_unref(profile->inputs);
    g_ptr_array_unref(profile->runs);
    g_array_unref(profile->files);
    g_hash_table_unref(profile->interned);
    g_hash_table_unref(profile->with_slash);
    g_string_chunk_free(profile->strings);
    g_free(profile);
}

const char *
pp_profile_intern(PpProfile *profile, const char *text)
{
    if (text == NULL) {
        return NULL;
    }
    char *kept = g_hash_table_lookup(profile->interned, text);

    if (kept != NULL) {
        return kept;
    }
    if (!pp_text_is_clean(text)) {
        g_autofree char *clean = pp_text_clean(text);

        return pp_profile_intern(profile, clean);
    }
    kept = g_string_chunk_insert(profile->strings, text);
    g_hash_table_add(profile->interned, kept);
    if (strpbrk(kept, "/\\") != NULL) {
        g_hash_table_add(profile->with_slash, kept);
    }
    return kept;
}

PpInput *
pp_profile_add_input(PpProfile *profile, const char *name)
{
    PpInput *input = g_new(PpInput, 1);

    *input = (PpInput){ .name = pp_profile_intern(profile, name), .notes = g_ptr_array_new() };
    g_ptr_array_add(profile->inputs, input);
    return input;
}

void
pp_profile_note_file(PpProfile *profile, const char *path)
{
    struct stat status;

    if (stat(g_str_equal(path, "-") ? "/dev/stdin" : path, &status) == 0) {
        FileIdentity file = { .device = status.st_dev, .inode = status.st_ino };

        g_array_append_val(profile->files, file);
    }
}

gboolean
pp_profile_was_read_from(const PpProfile *profile, const char *path)
{
    struct stat status;
    gboolean exists = stat(path, &status) == 0;

    for (guint i = 0; exists && i < profile->files->len; i++) {
        const FileIdentity *file = &g_array_index(profile->files, FileIdentity, i);

        if (file->device == status.st_dev && file->inode == status.st_ino) {
            return TRUE;
        }
    }
    return FALSE;
}

PpRun *
pp_profile_append_run(PpProfile *profile, const char *label, PpPlace place, GError **error)
{
    g_return_val_if_fail(profile->inputs->len > 0, NULL);

    if (profile->runs->len == PP_MAX_RUNS) {
        pp_fail_at(error, PP_ERROR_LIMIT, place,
                   "more than the limit of 1,024 runs; compare fewer at a time");
        return NULL;
    }
    PpRun *run = g_new(PpRun, 1);

    *run = (PpRun){
        .label = pp_profile_intern(profile, label),
        .input = profile->inputs->len - 1,
        .wall_time = NAN,
        .profiled_time = NAN,
        .categories = g_array_new(FALSE, FALSE, sizeof(PpMeasure)),
        .global_metrics = g_array_new(FALSE, FALSE, sizeof(PpMeasure)),
        .repeats = g_array_new(FALSE, FALSE, sizeof(double)),
        .functions = g_array_new(FALSE, FALSE, sizeof(PpFunction)),
        .loops = g_array_new(FALSE, FALSE, sizeof(PpLoop)),
        .loop_regions = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_array_unref),
    };
    pp_sheet_init(&run->function_values);
    pp_sheet_init(&run->loop_values);
    g_ptr_array_add(profile->runs, run);
    return run;
}

guint
pp_run_add_function(PpRun *run, PpFunction function)
{
    return g_array_append_val(run->functions, function)->len - 1;
}

guint
pp_run_add_loop(PpRun *run, PpLoop loop)
{
    return g_array_append_val(run->loops, loop)->len - 1;
}

void
pp_run_add_loop_region(PpRun *run, guint loop, PpLines lines)
{
    GArray *regions = g_hash_table_lookup(run->loop_regions, GUINT_TO_POINTER(loop));

    if (regions == NULL) {
        regions = g_array_new(FALSE, FALSE, sizeof(PpLines));
        g_hash_table_insert(run->loop_regions, GUINT_TO_POINTER(loop), regions);
    }
    g_array_append_val(regions, lines);
}
