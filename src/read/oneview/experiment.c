#include "read/oneview/experiment.h"

#include "read/oneview/html.h"
#include "read/oneview/run_files.h"
#include "read/table/text.h"
#include "read/text_check.h"

typedef struct {
    PpProfile *profile;
    const PpPart *parts;
    guint count;
    GChecksum *checksum;
} Experiment;

static PpSource *
open_part(const Experiment *experiment, const PpPart *part, GError **error)
{
    g_autoptr(PpSource) source = pp_source_read(part->path, experiment->checksum, error);
    gboolean is_needed = pp_part_has_rows(part->kind) || pp_part_is_page(part->kind);

    return source != NULL && (!is_needed || pp_check_is_filled(source, error))
               ? g_steal_pointer(&source)
               : NULL;
}

/* The pages have only a summary of the repetitions; each one's own time is in a file of its own. */
static gboolean
read_repeats(const Experiment *experiment, PpRun *run, GError **error)
{
    g_autoptr(GArray) times = g_array_new(FALSE, FALSE, sizeof(double));

    for (guint i = 0; i < experiment->count; i++) {
        if (experiment->parts[i].kind != PP_PART_TIMES_CSV) {
            continue;
        }
        g_autoptr(PpSource) source = open_part(experiment, &experiment->parts[i], error);

        if (source == NULL) {
            return FALSE;
        }
        double time = pp_run_file_wall_time(source);

        if (!isnan(time)) {
            g_array_append_val(times, time);
        }
    }
    if (times->len >= run->repeat_count) {
        g_array_set_size(run->repeats, 0);
        run->repeat_count = g_array_append_vals(run->repeats, times->data, times->len)->len;
    }
    return TRUE;
}

static gboolean
read_pages(const Experiment *experiment, GError **error)
{
    g_autoptr(PpBuilder) builder = pp_builder_new(experiment->profile);
    PpInput *input = pp_builder_input(builder);

    for (guint i = 0; i < experiment->count && pp_part_is_page(experiment->parts[i].kind); i++) {
        /* A comparison's page of loops does not say which functions they are in. */
        if (experiment->parts[i].kind == PP_PART_LOOPS_PAGE &&
            g_strcmp0(input->format, PP_FORMAT_COMPARISON) == 0) {
            continue;
        }
        g_autoptr(PpSource) source = open_part(experiment, &experiment->parts[i], error);

        if (source == NULL || !pp_html_read(builder, source, error)) {
            return FALSE;
        }
    }
    PpRun *run = pp_builder_run(builder, 0);

    if (run->repeat_count > 0) {
        input->format = pp_profile_intern(experiment->profile, "MAQAO ONE View stability report");
    }
    return (run->repeat_count == 0 || read_repeats(experiment, run, error)) &&
           pp_builder_finish(builder, (PpPlace){ experiment->parts[0].path, 1 }, error);
}

/* Each run has files of its own. Some have only a summary, and make no run. */
static gboolean
read_run_files(const Experiment *files, GError **error)
{
    g_autoptr(PpBuilder) builder = pp_builder_new(files->profile);

    if (!pp_part_has_rows(files->parts[0].kind)) {
        return TRUE;
    }
    for (guint i = 0; i < files->count; i++) {
        g_autoptr(PpSource) source = open_part(files, &files->parts[i], error);

        if (source == NULL) {
            return FALSE;
        }
        if (!pp_part_has_rows(files->parts[i].kind)) {
            pp_run_file_read((PpSummary){ files->profile, pp_builder_run(builder, 0) }, source);
        } else if (!pp_table_read(builder, pp_source_lines(source), error)) {
            return FALSE;
        }
    }
    g_autofree char *label = g_strdup_printf("run_%u", files->parts[0].run);

    pp_builder_run(builder, 0)->label = pp_profile_intern(files->profile, label);
    return pp_builder_finish(builder, (PpPlace){ files->parts[0].path, 1 }, error);
}

gboolean
pp_experiment_read(PpProfile *profile, const GArray *parts, GChecksum *checksum, GError **error)
{
    Experiment experiment = { profile, &g_array_index(parts, PpPart, 0), parts->len, checksum };

    if (pp_part_is_page(experiment.parts[0].kind)) {
        return read_pages(&experiment, error);
    }
    pp_profile_input(profile, profile->inputs->len - 1)->format =
        pp_profile_intern(profile, "MAQAO ONE View CSV files");
    for (guint first = 0, end = 0; first < parts->len; first = end) {
        while (end < parts->len && experiment.parts[end].run == experiment.parts[first].run) {
            end++;
        }
        Experiment files = { profile, experiment.parts + first, end - first, checksum };

        if (!read_run_files(&files, error)) {
            return FALSE;
        }
    }
    return TRUE;
}
