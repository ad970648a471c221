/* Profiles that a program reads, or builds from its own numbers. */
#include "api/profiles.h"

#include "api/errors.h"
#include "api/options.h"
#include "base/limits.h"
#include "profile/redact.h"
#include "read/read.h"

#define OWN_FORMAT "the program's own timings"

static PpReadFlags
flags_of(const PpOptions *options)
{
    if (options == NULL) {
        return 0;
    }
    return (pp_options_keep_paths(options) ? PP_READ_KEEP_PATHS : 0) |
           (options->figure != NULL ? PP_READ_NO_HASH : 0);
}

bool
pp_profile_read(PpProfile *profile, const char *path, const PpOptions *options, PpError **error)
{
    GError *cause = NULL;

    pp_profile_note_file(profile, path);
    pp_read_path(profile, path, flags_of(options), &cause);
    return pp_hand_over(cause, error);
}

bool
pp_profile_read_memory(PpProfile *profile, const char *name, const void *bytes, size_t size,
                       const PpOptions *options, PpError **error)
{
    GError *cause = NULL;

    pp_read_memory(profile, name, bytes, size, flags_of(options), &cause);
    return pp_hand_over(cause, error);
}

static gboolean
check_seconds(double seconds, GError **error)
{
    return isnan(seconds) || (seconds >= 0 && seconds < 1e15) ||
           pp_fail(error, PP_ERROR_USAGE,
                   "a time is negative or endless; pass NAN if it is missing");
}

static gboolean
is_own(const PpProfile *profile, const PpRun *run)
{
    const PpInput *input = pp_profile_input(profile, run->input);

    return !input->is_restored && g_strcmp0(input->format, OWN_FORMAT) == 0;
}

bool
pp_profile_add_run(PpProfile *profile, const char *label, double wall_seconds, PpError **error)
{
    GError *cause = NULL;

    g_return_val_if_fail(label != NULL, false);
    if (check_seconds(wall_seconds, &cause)) {
        pp_profile_add_input(profile, label)->format = pp_profile_intern(profile, OWN_FORMAT);

        PpRun *run = pp_profile_append_run(profile, label, (PpPlace){ 0 }, &cause);

        if (run != NULL) {
            run->label_is_stated = TRUE;
            run->wall_time = run->profiled_time = wall_seconds;
        } else {
            g_ptr_array_remove_index(profile->inputs, profile->inputs->len - 1);
        }
    }
    return pp_hand_over(cause, error);
}

static PpRun *
run_to_extend(PpProfile *profile, double seconds, GError **error)
{
    PpRun *run = profile->runs->len > 0 ? pp_profile_run(profile, profile->runs->len - 1) : NULL;

    if (run == NULL || !is_own(profile, run)) {
        pp_fail(error, PP_ERROR_USAGE,
                "there is no run to add to; call pp_profile_add_run() first");
    } else if (run->functions->len + run->loops->len >= PP_MAX_ROWS) {
        pp_fail(error, PP_ERROR_LIMIT, "more than the limit of 10 million rows; add fewer");
    } else if (check_seconds(seconds, error)) {
        return run;
    }
    return NULL;
}

static void
set_seconds(PpProfile *profile, PpSheet *sheet, PpMetric metric, guint row, double seconds)
{
    pp_column_set_number(pp_sheet_column(sheet, metric, pp_profile_intern(profile, "Time (s)")),
                         row, seconds);
}

bool
pp_profile_add_function(PpProfile *profile, const char *name, const char *module, double seconds,
                        PpError **error)
{
    g_return_val_if_fail(name != NULL, false);

    GError *cause = NULL;
    PpRun *run = run_to_extend(profile, seconds, &cause);

    if (run != NULL) {
        PpFunction function = {
            .name = pp_profile_intern(profile, name),
            .module = pp_profile_intern(profile, module != NULL ? module : ""),
            .input_row = run->functions->len,
        };

        set_seconds(profile, &run->function_values, PP_METRIC_INCLUSIVE_TIME,
                    pp_run_add_function(run, function), seconds);
    }
    return pp_hand_over(cause, error);
}

/* Loops come depth first, so the parent is the last loop or one around it. */
static gboolean
find_parent(const PpRun *run, int parent_id, PpLoop *loop, GError **error)
{
    gboolean follows_loop =
        run->loops->len > 0 && pp_run_loop(run, run->loops->len - 1)->function == loop->function;
    guint depth = 1;

    if (parent_id < 0) {
        return TRUE;
    }
    for (guint up = follows_loop ? run->loops->len - 1 : PP_NONE; up != PP_NONE;
         up = pp_run_loop(run, up)->parent) {
        if (loop->parent == PP_NONE && pp_run_loop(run, up)->id == parent_id) {
            loop->parent = up;
        }
        depth += loop->parent != PP_NONE;
    }
    if (loop->parent == PP_NONE) {
        return pp_fail(error, PP_ERROR_USAGE,
                       "loop %d is neither this function's last loop nor one around it; add each "
                       "loop before those inside it, and those before the next",
                       parent_id);
    }
    return depth <= PP_MAX_LOOP_DEPTH ||
           pp_fail(error, PP_ERROR_LIMIT,
                   "loops are nested past the limit of 256; add fewer levels");
}

static gboolean
check_loop(const PpRun *run, const PpLoop *loop, GError **error)
{
    if (run->functions->len == 0) {
        return pp_fail(error, PP_ERROR_USAGE,
                       "there is no function to add to; call pp_profile_add_function() first");
    }
    if (loop->id < 0) {
        return pp_fail(error, PP_ERROR_USAGE, "a loop's id is negative; number them from 0");
    }
    return loop->lines.first_line <= loop->lines.last_line ||
           pp_fail(error, PP_ERROR_USAGE,
                   "loop %d ends before its first line; pass 0 for both if they are not known",
                   loop->id);
}

bool
pp_profile_add_loop(PpProfile *profile, int id, int parent_id, const char *file,
                    unsigned first_line, unsigned last_line, double seconds, PpError **error)
{
    GError *cause = NULL;
    PpRun *run = run_to_extend(profile, seconds, &cause);

    if (run == NULL) {
        return pp_hand_over(cause, error);
    }
    PpLoop loop = {
        .lines = { pp_profile_intern(profile, file), first_line, last_line },
        .id = id,
        .function = run->functions->len - 1,
        .parent = PP_NONE,
        .parent_is_stated = TRUE,
    };

    if (check_loop(run, &loop, &cause) && find_parent(run, parent_id, &loop, &cause)) {
        set_seconds(profile, &run->loop_values, PP_METRIC_EXCLUSIVE_TIME,
                    pp_run_add_loop(run, loop), seconds);
    }
    return pp_hand_over(cause, error);
}

gboolean
pp_profile_has_own_run(const PpProfile *profile)
{
    for (guint i = 0; i < profile->runs->len; i++) {
        if (is_own(profile, pp_profile_run(profile, i))) {
            return TRUE;
        }
    }
    return FALSE;
}

static gboolean
check_loop_ids(const PpRun *run, GError **error)
{
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);

    for (guint i = 0; i < run->loops->len; i++) {
        const PpLoop *loop = pp_run_loop(run, i);
        const char *module = pp_run_function(run, loop->function)->module;

        if (!g_hash_table_add(seen, g_strdup_printf("%d %s", loop->id, module))) {
            return pp_fail(error, PP_ERROR_USAGE,
                           "two loops of one module have the id %d in \"%s\"; give each its own",
                           loop->id, run->label);
        }
    }
    return TRUE;
}

gboolean
pp_profile_finish_own_runs(PpProfile *profile, const PpOptions *options, GError **error)
{
    for (guint i = 0; i < profile->runs->len; i++) {
        const PpRun *run = pp_profile_run(profile, i);

        if (is_own(profile, run) && !check_loop_ids(run, error)) {
            return FALSE;
        }
        if (is_own(profile, run) && !pp_options_keep_paths(options)) {
            pp_profile_redact(profile, run->input);
        }
    }
    return TRUE;
}
