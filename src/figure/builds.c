/* The total of each run, split by the row that explains the gap between them. */
#include "analyse/comparison_findings.h"
#include "figure/shown_runs.h"

typedef struct {
    PpChart *chart;
    const PpComparison *comparison;
    const PpComparedRow *cause; /* or NULL */
    const char *cause_name;
    PpTimeFormat format;
    guint name, bar, part, range, threads, speedup; /* columns; PP_NONE if left out */
} Builds;

static const char *
obstacle(const PpFigureRequest *request)
{
    return request->analysis->comparison == NULL ? "needs several runs, and this input has one"
                                                 : NULL;
}

/* The row that the title blames, or else the one that sets the worst apart. */
static const PpComparedRow *
cause_of(const PpComparison *comparison)
{
    guint row = pp_explaining_row(comparison, pp_rival_of_best(comparison), comparison->best);

    row = row != PP_NONE ? row : comparison->explaining_row;
    return row != PP_NONE ? &comparison->rows[row] : NULL;
}

static const char *
name_of_total(const PpAnalysis *analysis)
{
    const PpComparisonWords *words = pp_comparison_words(analysis);

    return analysis->comparison->totals_are_stated ? words->stated_total : words->profiled_total;
}

static PpCaption
caption(const PpFigureRequest *request, PpArena *arena)
{
    PpNarrator narrator = pp_narrator(request->analysis, arena);
    const PpComparison *comparison = narrator.comparison;
    gboolean is_scaling = comparison->is_scaling_study;

    return (PpCaption){
        .title =
            is_scaling ? pp_scaling_finding(&narrator).title : pp_ranking_finding(&narrator).title,
        .subtitle =
            pp_tell(&narrator, "%s of %s. %s is against %s.", name_of_total(request->analysis),
                    pp_count(comparison->run_count, is_scaling ? "run" : "build").text,
                    pp_comparison_words(request->analysis)->ratio,
                    pp_tell_run(&narrator, comparison->baseline)),
    };
}

static guint
add_column_if(PpChart *chart, gboolean is_wanted, PpTableColumn column)
{
    column.kind = PP_CELLS_NUMBER;
    return is_wanted ? pp_chart_add_secondary_column(chart, column) : PP_NONE;
}

static void
add_columns(Builds *builds)
{
    PpChart *chart = builds->chart;
    const PpComparison *comparison = builds->comparison;
    const char *unit = builds->format.unit;
    gboolean has_ranges = FALSE;
    gboolean threads_differ = FALSE;

    for (guint run = 0; run < comparison->run_count; run++) {
        has_ranges |= comparison->least_totals[run] < comparison->most_totals[run];
        threads_differ |= comparison->threads[run] != comparison->threads[0];
    }
    builds->name = pp_table_add_column(
        chart->table, (PpTableColumn){ .label = comparison->is_scaling_study ? "Run" : "Build" });
    builds->threads = add_column_if(chart, threads_differ, (PpTableColumn){ .label = "Threads" });
    builds->bar = pp_table_add_column(
        chart->table,
        (PpTableColumn){
            .label = pp_arena_printf(chart->arena, "%s, %s", name_of_total(chart->analysis), unit),
            .kind = PP_CELLS_BAR });
    builds->part =
        add_column_if(chart, builds->cause != NULL,
                      (PpTableColumn){ .label = pp_arena_printf(
                                           chart->arena, "Of which %s, %s",
                                           builds->cause != NULL ? builds->cause_name : "", unit),
                                       .is_hidden = TRUE });
    builds->range = add_column_if(
        chart, has_ranges,
        (PpTableColumn){ .label = pp_arena_printf(chart->arena, "Repeats," PP_NBSP "%s", unit) });
    builds->speedup = pp_table_add_column(
        chart->table, (PpTableColumn){ .label = pp_comparison_words(chart->analysis)->ratio,
                                       .kind = PP_CELLS_NUMBER });
}

/* Its label is its value and, if `name` is not NULL and there is room, that name. */
static void
add_segment(const Builds *builds, PpCell *cell, PpSegment segment, const char *name)
{
    PpChart *chart = builds->chart;
    PpNumeral value = pp_time_numeral(builds->format, segment.value);

    segment.label = name != NULL ? pp_arena_printf(chart->arena, "%s\n %s", value.text, name)
                                 : pp_arena_copy(chart->arena, value.text, -1);
    pp_table_add_segment(chart->table, cell, segment);
}

static void
add_bar(const Builds *builds, PpCell *cell, guint run, gboolean names_parts)
{
    const PpComparison *comparison = builds->comparison;
    double total = comparison->totals[run];
    double part = builds->cause != NULL ? CLAMP(pp_or(builds->cause->cost[run], 0), 0, total) : 0;
    PpSegment rest = { .value = total - part, .ink = PP_INK_PRIMARY };

    pp_chart_set_time(builds->chart, cell, builds->format, total);
    if (part == 0) {
        rest.ink = run == comparison->best && !pp_runs_tie(comparison, run, comparison->worst)
                       ? PP_INK_PRIMARY_DEEP
                       : PP_INK_PRIMARY;
        pp_table_add_segment(builds->chart->table, cell, rest);
        return;
    }
    add_segment(builds, cell, rest, names_parts ? "everything else" : NULL);
    add_segment(builds, cell, (PpSegment){ .value = part, .ink = PP_INK_ACCENT, .is_parted = TRUE },
                names_parts ? builds->cause_name : NULL);
}

static void
add_secondary_cells(const Builds *builds, PpCell *cells, guint run)
{
    PpChart *chart = builds->chart;
    const PpComparison *comparison = builds->comparison;

    if (builds->threads != PP_NONE) {
        double threads = comparison->threads[run] > 0 ? (double)comparison->threads[run] : NAN;

        pp_table_set_number(chart->table, &cells[builds->threads], threads, pp_fixed(threads, 0));
    }
    if (builds->part != PP_NONE) {
        pp_chart_set_time(chart, &cells[builds->part], builds->format, builds->cause->cost[run]);
    }
    if (builds->range != PP_NONE) {
        cells[builds->range].text =
            comparison->least_totals[run] == comparison->most_totals[run]
                ? PP_DASH
                : pp_arena_printf(
                      chart->arena, "%s–%s",
                      pp_time_numeral(builds->format, comparison->least_totals[run]).text,
                      pp_time_numeral(builds->format, comparison->most_totals[run]).text);
    }
}

static void
stress(PpChart *chart, PpCell *cell, PpInk ink)
{
    cell->text = pp_arena_printf(chart->arena, PP_STRONG("%s"), cell->text);
    cell->ink = (guint8)ink;
}

static void
add_run(const Builds *builds, guint run, gboolean names_parts)
{
    PpChart *chart = builds->chart;
    const PpComparison *comparison = builds->comparison;
    const char *label = pp_profile_run(chart->analysis->profile, run)->label;
    double speedup = comparison->totals[comparison->baseline] / comparison->totals[run];
    PpCell *cells = pp_table_add_row(chart->table, (PpTableRow){ 0 });

    cells[builds->name].text = pp_say_name(chart->arena, label);
    cells[builds->name].full = label;
    add_bar(builds, &cells[builds->bar], run, names_parts);
    add_secondary_cells(builds, cells, run);
    pp_table_set_number(chart->table, &cells[builds->speedup], speedup, pp_speedup(speedup));
    if (run == comparison->baseline) {
        cells[builds->speedup].text = "baseline";
        cells[builds->speedup].ink = PP_INK_MUTED;
    }
    if (run == comparison->best && !pp_runs_tie(comparison, run, comparison->worst)) {
        stress(chart, &cells[builds->name], PP_INK_TEXT);
        stress(chart, &cells[builds->bar], PP_INK_PRIMARY_DEEP);
        stress(chart, &cells[builds->speedup], PP_INK_PRIMARY_DEEP);
    }
}

/* Whether the run's bar is sure to have room for the cause's name, so that no legend is needed. */
static gboolean
can_name_parts(const Builds *builds, guint run)
{
    const PpFrame *frame = builds->chart->frame;
    const PpComparison *comparison = builds->comparison;
    PpFont font = pp_body_font(frame, PP_INK_TEXT);
    double names = 0;

    for (guint i = 0; i < comparison->run_count; i++) {
        const char *label = pp_profile_run(builds->chart->analysis->profile, i)->label;

        names = MAX(names, pp_text_width(frame, font, pp_say_name(builds->chart->arena, label)));
    }
    double others = (builds->threads != PP_NONE ? 5 : 0) + (builds->range != PP_NONE ? 8 : 0) + 11;
    double room = (frame->width - names - others * font.size) * builds->cause->cost[run] /
                  comparison->totals[comparison->worst];

    return room > pp_text_width(frame, font, builds->cause_name) + 5 * font.size;
}

static int
by_place(gconstpointer left, gconstpointer right, gpointer data)
{
    const PpComparison *comparison = data;
    guint a = *(const guint *)left;
    guint b = *(const guint *)right;

    return comparison->is_scaling_study
               ? pp_compare_falling(comparison->threads[b], comparison->threads[a])
               : pp_compare_falling(comparison->totals[a], comparison->totals[b]);
}

static void
explain_cause(const Builds *builds, const GArray *runs, gboolean is_named_inside)
{
    PpChart *chart = builds->chart;
    const PpComparedRow *cause = builds->cause;

    pp_chart_note_which_thread(chart);
    if (!is_named_inside) {
        pp_chart_add_key(chart, (PpKey){ .label = builds->cause_name, .look.ink = PP_INK_ACCENT });
        pp_chart_add_key(chart, (PpKey){ .label = "everything else", .look.ink = PP_INK_PRIMARY });
    }
    for (guint i = 0; cause->kind == PP_COMPARED_FUNCTION && i < runs->len; i++) {
        if (isnan(cause->cost[g_array_index(runs, guint, i)])) {
            pp_chart_warn(chart,
                          pp_arena_printf(chart->arena,
                                          "Where a bar lacks %s, it may be inlined or renamed.",
                                          builds->cause_name));
        }
    }
}

static void
fill(PpChart *chart)
{
    PpNarrator narrator = pp_narrator(chart->analysis, chart->arena);
    const PpComparison *comparison = narrator.comparison;
    g_autoptr(GArray) runs = pp_chart_choose_runs(chart, MAX(chart->top, 2));
    Builds builds = {
        .chart = chart,
        .comparison = comparison,
        .cause = cause_of(comparison),
        .format = pp_time_format(chart->arena, chart->breakdown->run,
                                 comparison->totals[comparison->worst]),
    };

    g_array_sort_with_data(runs, by_place, (gpointer)comparison);
    if (chart->frame->is_terse &&
        comparison->totals[comparison->best] >= 10 * builds.format.divisor) {
        builds.format.decimals = MIN(builds.format.decimals, 1);
    }
    builds.cause_name = builds.cause != NULL ? pp_tell_row(&narrator, builds.cause) : NULL;
    add_columns(&builds);

    gboolean is_named_inside =
        builds.cause != NULL && can_name_parts(&builds, g_array_index(runs, guint, 0));

    for (guint i = 0; i < runs->len; i++) {
        add_run(&builds, g_array_index(runs, guint, i), is_named_inside && i == 0);
    }
    if (builds.cause != NULL) {
        explain_cause(&builds, runs, is_named_inside);
    }
}

const PpFigureKind pp_builds_figure = {
    .name = "builds",
    .default_top = 40,
    .obstacle = obstacle,
    .caption = caption,
    .fill = fill,
};
