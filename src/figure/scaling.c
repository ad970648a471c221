/* Speedup against threads, for the program and its main functions. */
#include "analyse/comparison_findings.h"
#include "figure/scaling_plot.h"
#include "figure/shown_runs.h"

enum {
    MOST_FUNCTIONS = 5
};

static const double least_share_shown = 0.04;
/* A function that slows down more than this would flatten the other lines. */
static const double least_speedup_shown = 0.25;

static const char *
obstacle(const PpFigureRequest *request)
{
    const PpComparison *comparison = request->analysis->comparison;

    return comparison != NULL && comparison->is_scaling_study
               ? NULL
               : "needs runs of one binary on different numbers of threads or ranks";
}

static PpCaption
caption(const PpFigureRequest *request, PpArena *arena)
{
    PpNarrator narrator = pp_narrator(request->analysis, arena);

    return (PpCaption){
        .title = pp_scaling_finding(&narrator).title,
        .subtitle = pp_tell(&narrator,
                            "Speedup over %s, of the whole run and of its main functions. Both "
                            "axes are logarithmic.",
                            pp_tell_threads(&narrator, narrator.comparison->runs_by_threads[0])),
    };
}

static double
speedup_at(const PpComparison *comparison, const double *times, guint place)
{
    const guint *order = comparison->runs_by_threads;

    return pp_speedup_between(times[order[0]], times[order[place]]);
}

static PpCell *
add_row(PpChart *chart, const char *name)
{
    PpCell *cells = pp_table_add_row(chart->table, (PpTableRow){ 0 });

    cells->text = name;
    return cells + 1;
}

static void
add_speedups(PpChart *chart, const char *name, const double *times)
{
    const PpComparison *comparison = chart->analysis->comparison;
    PpCell *cells = add_row(chart, name);

    for (guint place = 0; place < comparison->run_count; place++) {
        double speedup = speedup_at(comparison, times, place);

        pp_table_set_number(chart->table, &cells[place], speedup, pp_speedup(speedup));
    }
}

static void
add_totals(PpChart *chart)
{
    const PpComparison *comparison = chart->analysis->comparison;
    PpTimeFormat format =
        pp_time_format(chart->arena, chart->breakdown->run, comparison->totals[comparison->worst]);
    PpCell *cells = add_row(chart, pp_time_header(chart, format));

    for (guint place = 0; place < comparison->run_count; place++) {
        pp_chart_set_time(chart, &cells[place], format,
                          comparison->totals[comparison->runs_by_threads[place]]);
    }
    add_speedups(chart, "Speedup", comparison->totals);
    cells = add_row(chart, chart->is_export ? "Efficiency, %" : "Efficiency");
    for (guint place = 0; place < comparison->run_count; place++) {
        double pct =
            pp_efficiency_pct(comparison, comparison->totals, comparison->runs_by_threads[place]);

        pp_table_set_number(chart->table, &cells[place], pct,
                            chart->is_export ? pp_fixed(pct, 1) : pp_rough_percent(pct));
    }
}

static gboolean
has_a_line(const PpComparison *comparison, const PpComparedRow *row)
{
    guint last = comparison->run_count - 1;

    for (guint place = 0; place <= last; place++) {
        double speedup = speedup_at(comparison, row->cost, place);

        if (speedup < least_speedup_shown || speedup > 4 * pp_ideal_at(comparison, last)) {
            return FALSE;
        }
    }
    return row->kind != PP_COMPARED_NOT_SAMPLED && !row->is_waiting &&
           !isnan(speedup_at(comparison, row->cost, last));
}

static void
add_functions(PpChart *chart, const PpNarrator *narrator)
{
    const PpComparison *comparison = narrator->comparison;
    guint last = comparison->runs_by_threads[comparison->run_count - 1];
    guint room = MIN(chart->top, chart->is_narrow ? MOST_FUNCTIONS - 1 : MOST_FUNCTIONS);
    g_autoptr(GPtrArray) unlined = g_ptr_array_new();

    for (guint i = 0; i < comparison->kept_row_count; i++) {
        const PpComparedRow *row = &comparison->rows[i];
        double pct = 100 * row->cost[last] / comparison->totals[last];

        if (room > 0 && (i == 0 || pp_reaches_share(comparison, row->cost, least_share_shown)) &&
            has_a_line(comparison, row)) {
            add_speedups(chart,
                         pp_tell(narrator, "%s%s", chart->is_export ? "Speedup of " : "",
                                 pp_chart_name_compared_row(chart, row)),
                         row->cost);
            room--;
        } else if (pct >= 100 * least_share_shown) {
            g_ptr_array_add(unlined,
                            (gpointer)pp_tell(narrator, "%s (%s)", pp_tell_row(narrator, row),
                                              pp_rough_percent(pct).text));
        }
    }
    if (unlined->len > 0) {
        pp_chart_explain(
            chart, pp_tell(narrator, "Without a line, and with their share of the time on %s: %s.",
                           pp_tell_threads(narrator, last), pp_tell_list(narrator, unlined, 4)));
    }
}

static void
fill(PpChart *chart)
{
    PpNarrator narrator = pp_narrator(chart->analysis, chart->arena);
    const PpComparison *comparison = narrator.comparison;
    gboolean has_ranks = g_str_equal(pp_worker_noun(&narrator), "rank");

    pp_table_add_column(chart->table, (PpTableColumn){ .label = has_ranks ? "Ranks" : "Threads" });
    for (guint place = 0; place < comparison->run_count; place++) {
        pp_table_add_column(
            chart->table,
            (PpTableColumn){
                .label = pp_arena_copy(chart->arena,
                                       pp_fixed(pp_threads_at(comparison, place), 0).text, -1),
                .kind = PP_CELLS_NUMBER });
    }
    add_totals(chart);
    add_functions(chart, &narrator);
    pp_chart_note_which_thread(chart);
    pp_chart_explain(chart, "Efficiency is the speedup as a share of the ideal one.");
}

const PpFigureKind pp_scaling_figure = {
    .name = "scaling",
    .default_top = MOST_FUNCTIONS,
    .obstacle = obstacle,
    .caption = caption,
    .fill = fill,
    .paint = pp_scaling_plot_paint,
};
