#include "analyse/loop_survey.h"

#include <string.h>

#include "analyse/nest.h"

static int
compare_numbers(guint a, guint b)
{
    return (a > b) - (a < b);
}

static int
compare_files(const PpSurveyedLoop *a, const PpSurveyedLoop *b)
{
    return a->lines.file == b->lines.file ? 0 : strcmp(a->lines.file, b->lines.file);
}

static int
compare_places(const PpSurveyedLoop *a, const PpSurveyedLoop *b)
{
    int order = compare_files(a, b);

    order = order != 0 ? order : compare_numbers(a->lines.first_line, b->lines.first_line);
    order = order != 0 ? order : compare_numbers(a->lines.last_line, b->lines.last_line);
    order = order != 0 ? order : compare_numbers(a->row, b->row);
    return order != 0 ? order : a->is_innermost - b->is_innermost;
}

/* Nothing here depends on the order of the runs. */
static int
by_place(gconstpointer left, gconstpointer right)
{
    const PpSurveyedLoop *a = left;
    const PpSurveyedLoop *b = right;
    int order = compare_places(a, b);

    order = order != 0 ? order : pp_compare_falling(a->pct, b->pct);
    order = order != 0 ? order : pp_compare_falling(a->time, b->time);
    return order != 0 ? order : pp_compare_falling(a->vectorization_pct, b->vectorization_pct);
}

static double
shared_lines(const PpLines *a, guint a_count, const PpLines *b, guint b_count)
{
    double count = 0;

    for (guint i = 0; i < a_count; i++) {
        for (guint j = 0; j < b_count; j++) {
            double first = MAX(a[i].first_line, b[j].first_line);
            double last = MIN(a[i].last_line, b[j].last_line);

            count += a[i].file == b[j].file ? MAX(last - first + 1, 0) : 0;
        }
    }
    return count;
}

double
pp_loop_overlap(const PpSurveyedLoop *a, const PpSurveyedLoop *b)
{
    /* A list of regions and a mere outer range are not alike: compare the outer ranges. */
    gboolean are_ranges = a->is_vague || b->is_vague;
    gboolean a_lists = !are_ranges && a->regions != NULL;
    gboolean b_lists = !are_ranges && b->regions != NULL;
    const PpLines *x = a_lists ? a->regions : &a->lines;
    const PpLines *y = b_lists ? b->regions : &b->lines;
    guint x_count = a_lists ? a->region_count : 1;
    guint y_count = b_lists ? b->region_count : 1;
    double both = shared_lines(x, x_count, y, y_count);

    if (both == 0) {
        return 0;
    }
    return both /
           (shared_lines(x, x_count, x, x_count) + shared_lines(y, y_count, y, y_count) - both);
}

void
pp_survey_add_loops(PpLoopSurvey *survey, guint run_index)
{
    const PpBreakdown *breakdown = survey->matching->breakdowns[run_index];
    const PpRun *run = breakdown->run;

    for (guint i = 0; i < run->loops->len; i++) {
        const PpLoop *loop = pp_run_loop(run, i);

        if (loop->lines.file == NULL || loop->lines.first_line == 0) {
            continue;
        }
        const GArray *regions = g_hash_table_lookup(run->loop_regions, GUINT_TO_POINTER(i));
        guint8 level = loop->level != PP_LEVEL_UNKNOWN
                           ? loop->level
                           : pp_breakdown_nest(breakdown)->nodes[i].level;
        PpSurveyedLoop entry = {
            .lines = loop->lines,
            .regions = regions != NULL ? &g_array_index(regions, PpLines, 0) : NULL,
            .region_count = regions != NULL ? MIN(regions->len, PP_SITE_REACH) : 0,
            .run = run_index,
            .row = survey->matching->row_of_group[run_index][pp_loop_group(breakdown, i)],
            .is_vague = loop->has_more_regions && regions == NULL,
            .is_innermost = level != PP_LEVEL_OUTERMOST && level != PP_LEVEL_IN_BETWEEN,
            .pct = breakdown->loops[i].pct,
            .time = breakdown->loops[i].time,
            .cost = pp_or(pp_sheet_number(&run->loop_values, PP_METRIC_SLOWEST_EXCLUSIVE_TIME, i),
                          breakdown->loops[i].time),
            .vectorization_pct = pp_sheet_number(&run->loop_values, PP_METRIC_VECTORIZATION_PCT, i),
        };

        entry.lines.last_line = MAX(entry.lines.first_line, entry.lines.last_line);
        g_array_append_val(survey->loops, entry);
    }
}

void
pp_survey_find_sites(PpLoopSurvey *survey)
{
    g_array_sort(survey->loops, by_place);
    g_array_set_size(survey->sites, 0);
    for (guint i = 0; i < survey->loops->len; i++) {
        PpSurveyedLoop *loop = &g_array_index(survey->loops, PpSurveyedLoop, i);

        if (i == 0 || compare_places(loop - 1, loop) != 0) {
            g_array_append_val(survey->sites, ((PpLoopSite){ .loops = loop }));
        }
        loop->site = survey->sites->len - 1;
        g_array_index(survey->sites, PpLoopSite, loop->site).loop_count++;
    }
}
