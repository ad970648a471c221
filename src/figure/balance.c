/* Each function's time averaged over the threads, against its time on the slowest one. */
#include "figure/subjects.h"

typedef struct {
    PpChart *chart;
    PpTimeFormat format;
    guint name, pct, bar, slowest; /* columns */
} Balance;

static const char *
obstacle(const PpFigureRequest *request)
{
    const PpBreakdown *breakdown = pp_request_breakdown(request);

    if (breakdown->team_threads < 2) {
        return "needs a run on several threads, with their number";
    }
    if (breakdown->kept_group_count == 0 || !(breakdown->groups[0].time > 0) ||
        isnan(breakdown->groups[0].slowest_time)) {
        return "needs the time of the slowest thread, which this input does not give";
    }
    return NULL;
}

/* A share of the wall time is the threads' average only if they were all sampled throughout. */
static gboolean
shares_are_averages(const PpBreakdown *breakdown)
{
    const PpGroup *hottest = breakdown->groups;

    return breakdown->thread_times_agree && !(hottest->slowest_time < 0.97 * hottest->time);
}

static const char *
name_of_share(const PpBreakdown *breakdown)
{
    return shares_are_averages(breakdown) ? "Average" : "Share of run";
}

static double
excess(const PpGroup *group)
{
    return MAX(pp_or(group->slowest_time - group->time, 0), 0);
}

static const PpGroup *
least_balanced(const PpBreakdown *breakdown)
{
    const PpGroup *worst = breakdown->groups;

    for (guint i = 1; i < breakdown->kept_group_count; i++) {
        worst = excess(&breakdown->groups[i]) > excess(worst) ? &breakdown->groups[i] : worst;
    }
    return worst;
}

static const char *
title(const PpBreakdown *breakdown, PpArena *arena)
{
    const PpGroup *worst = least_balanced(breakdown);

    if (!shares_are_averages(breakdown) && worst->time > 0 &&
        excess(worst) >= MAX(0.02 * breakdown->profiled_time, worst->time)) {
        return pp_arena_printf(
            arena, "The slowest thread spends %s in %s, whose share of the run is only %s",
            pp_say_time(arena, breakdown->run, worst->slowest_time), pp_say_group(arena, worst),
            pp_say_time(arena, breakdown->run, worst->time));
    }
    if (!shares_are_averages(breakdown) || !(worst->time > 0)) {
        return "Each function's share of the run, against its slowest thread";
    }
    if (excess(worst) < 0.02 * breakdown->profiled_time) {
        return pp_arena_printf(arena,
                               "In no function%s is the slowest thread more than %s behind the "
                               "average",
                               breakdown->kept_group_count < breakdown->group_count ? " shown" : "",
                               pp_say_time(arena, breakdown->run, excess(worst)));
    }
    return pp_arena_printf(arena, "The slowest thread spends %s in %s, %s the average",
                           pp_say_time(arena, breakdown->run, worst->slowest_time),
                           pp_say_group(arena, worst),
                           pp_speedup(worst->slowest_time / worst->time).text);
}

static PpCaption
caption(const PpFigureRequest *request, PpArena *arena)
{
    return (PpCaption){
        .title = title(pp_request_breakdown(request), arena),
        .subtitle = pp_arena_printf(arena, "%s, and what the slowest thread adds to it. %s",
                                    shares_are_averages(pp_request_breakdown(request))
                                        ? "Time averaged over all threads"
                                        : "Each function's share of the wall time",
                                    pp_say_run_context(request, arena)),
    };
}

static PpCell *
add_row(const Balance *balance, PpTableRow row, double pct, PpSegment average)
{
    PpChart *chart = balance->chart;
    PpCell *cells = pp_table_add_row(chart->table, row);

    pp_table_set_number(chart->table, &cells[balance->pct], pct, pp_percent(pct));
    pp_chart_set_time(chart, &cells[balance->bar], balance->format, average.value);
    pp_table_add_segment(chart->table, &cells[balance->bar], average);
    return cells;
}

static void
add_group(const Balance *balance, guint index)
{
    PpChart *chart = balance->chart;
    const PpGroup *group = &chart->breakdown->groups[index];
    PpInk ink = pp_chart_group_ink(chart, index);
    PpCell *cells = add_row(balance, pp_chart_group_row(chart, index), group->pct,
                            (PpSegment){ .value = group->time, .ink = ink });

    pp_chart_name_group(chart, &cells[balance->name], index);
    pp_table_add_segment(
        chart->table, &cells[balance->bar],
        (PpSegment){
            .value = excess(group), .ink = PP_INK_PAPER, .edge = ink, .fill = PP_FILL_OUTLINED });
    pp_chart_set_time(chart, &cells[balance->slowest], balance->format, group->slowest_time);
    if (!chart->is_export) {
        cells[balance->bar].text = pp_arena_printf(
            chart->arena, "%s → %s", cells[balance->bar].text, cells[balance->slowest].text);
    }
    pp_chart_stress(chart, &cells[balance->pct], index);
    pp_chart_stress(chart, &cells[balance->bar], index);

    if (group->function_count > 1 ||
        (chart->breakdown->run->listing == PP_LISTING_LOOPS && group->loop_count > 1)) {
        pp_chart_explain(chart,
                         "Adding a function's parts supposes that one thread is slowest in all.");
    }
}

static void
add_rest(const Balance *balance, guint shown, guint last_shown)
{
    PpChart *chart = balance->chart;
    const PpBreakdown *breakdown = chart->breakdown;
    PpTableRow row = { .kind = PP_ROW_REST };
    PpSegment others = { .value = NAN, .ink = PP_INK_NEUTRAL_PALE };
    PpSegment unlisted = { .value = breakdown->unlisted_time,
                           .ink = PP_INK_NEUTRAL,
                           .fill = PP_FILL_HATCHED };
    double pct = NAN;

    for (guint i = shown - 1; i < breakdown->group_count; i++) {
        if (i != last_shown) {
            pct = pp_sum(pct, breakdown->groups[i].pct);
            others.value = pp_sum(others.value, breakdown->groups[i].time);
        }
    }
    if (shown < breakdown->group_count) {
        add_row(balance, row, pct, others)[balance->name].text =
            pp_chart_say_others(chart, breakdown->group_count - shown, "function", NAN);
    }
    if (breakdown->unlisted_pct >= 0.005) {
        add_row(balance, row, breakdown->unlisted_pct, unlisted)[balance->name].text =
            pp_say_unlisted(breakdown);
    }
}

static void
add_columns(Balance *balance)
{
    PpChart *chart = balance->chart;
    gboolean says_loops = chart->breakdown->run->listing == PP_LISTING_LOOPS && !chart->is_narrow;
    const char *unit = balance->format.unit;

    balance->name = pp_table_add_column(
        chart->table,
        (PpTableColumn){ .label = says_loops ? "Listed loops, by function" : "Function" });
    balance->pct = pp_chart_add_secondary_column(
        chart, (PpTableColumn){ .label = "Coverage", .kind = PP_CELLS_NUMBER });
    balance->bar = pp_table_add_column(
        chart->table,
        (PpTableColumn){ .label = pp_arena_printf(
                             chart->arena, "%s%s," PP_NBSP "%s", name_of_share(chart->breakdown),
                             chart->is_export ? "" : " → slowest thread", unit),
                         .kind = PP_CELLS_BAR });
    balance->slowest = pp_table_add_column(
        chart->table,
        (PpTableColumn){ .label = pp_arena_printf(chart->arena, "Slowest thread, %s", unit),
                         .kind = PP_CELLS_NUMBER,
                         .is_hidden = !chart->is_export });
}

static void
fill(PpChart *chart)
{
    const PpBreakdown *breakdown = chart->breakdown;
    guint shown = MIN(chart->top, breakdown->kept_group_count);
    guint focus = pp_chart_focus(chart);
    /* The function that the title is about has a row, however small its coverage. */
    guint named = MAX(focus < breakdown->kept_group_count ? focus : 0,
                      (guint)(least_balanced(breakdown) - breakdown->groups));
    guint last_shown = MAX(shown - 1, named);
    Balance balance = {
        .chart = chart,
        .format = pp_time_format(chart->arena, breakdown->run, breakdown->listed_time),
    };

    pp_chart_add_key(chart,
                     (PpKey){ .label = shares_are_averages(breakdown) ? "average over threads"
                                                                      : "share of the wall time",
                              .look.ink = PP_INK_NEUTRAL_DEEP });
    pp_chart_add_key(chart, (PpKey){ .label = "extra on the slowest thread",
                                     .look = { .ink = PP_INK_PAPER,
                                               .edge = PP_INK_NEUTRAL_DEEP,
                                               .fill = PP_FILL_OUTLINED } });
    add_columns(&balance);
    for (guint i = 0; i + 1 < shown; i++) {
        add_group(&balance, i);
    }
    add_group(&balance, last_shown);
    add_rest(&balance, shown, last_shown);
    if (!shares_are_averages(breakdown)) {
        pp_chart_warn(
            chart,
            "Thread times and wall times are on different scales, so the gaps are not exact.");
        pp_chart_explain(
            chart,
            "Threads that sleep are not sampled, so a share can exceed its slowest thread's time.");
    }
    pp_chart_scale_to_rows(chart, balance.bar);
}

const PpFigureKind pp_balance_figure = {
    .name = "balance",
    .default_top = 8,
    .obstacle = obstacle,
    .caption = caption,
    .fill = fill,
};
