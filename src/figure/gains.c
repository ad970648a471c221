/* The bound on the run's speedup as more and more loops are fully vectorized, best loop first. */
#include "analyse/projection.h"
#include "figure/subjects.h"

typedef struct {
    guint loop;
    double saved_pct;
} Step;

/* The loops with source that have something to gain. */
typedef struct {
    GArray *steps; /* Step, largest first */
    double saved_pct;
    gboolean has_idle_threads;
} Plan;

typedef struct {
    PpChart *chart;
    PpTimeFormat format;
    guint fixed, id, name, place, alone, saved, bar; /* columns */
} Columns;

static void
plan_clear(Plan *plan)
{
    g_array_unref(plan->steps);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Plan, plan_clear)

static int
compare_steps(gconstpointer a, gconstpointer b)
{
    return pp_compare_falling(((const Step *)a)->saved_pct, ((const Step *)b)->saved_pct);
}

static Plan
make_plan(const PpBreakdown *breakdown)
{
    Plan plan = { .steps = g_array_new(FALSE, FALSE, sizeof(Step)) };

    for (guint i = 0; i < breakdown->kept_group_count; i++) {
        const PpGroup *group = &breakdown->groups[i];
        gboolean is_idle = pp_idle_work(breakdown, group).matters;

        for (guint j = 0; j < pp_loops_that_may_save(group, is_idle); j++) {
            guint loop = group->loops[j];
            Step step = { loop, pp_loop_saving(breakdown, loop, PP_METRIC_SPEEDUP_FULLY_VECTORIZED,
                                               is_idle) };

            if (step.saved_pct > 0 && pp_run_loop(breakdown->run, loop)->lines.file != NULL) {
                g_array_append_val(plan.steps, step);
                plan.saved_pct += step.saved_pct;
                plan.has_idle_threads |= is_idle;
            }
        }
    }
    g_array_sort(plan.steps, compare_steps);
    return plan;
}

static const char *
obstacle(const PpFigureRequest *request)
{
    const PpBreakdown *breakdown = pp_request_breakdown(request);

    if (!pp_sheet_has(&breakdown->run->loop_values, PP_METRIC_SPEEDUP_FULLY_VECTORIZED)) {
        return "needs loops with a speedup if fully vectorized, as in ONE View's loops index";
    }
    g_auto(Plan) plan = make_plan(breakdown);
    double speedup = pp_projected_speedup(breakdown, plan.saved_pct);

    if (isnan(speedup)) {
        return "needs a bound, and these loops' gains add up to the whole run";
    }
    return speedup < 1.005
               ? "needs a loop with source that vectorizing would speed up, and there is none"
               : NULL;
}

static const char *
title(const PpBreakdown *breakdown, PpArena *arena)
{
    g_auto(Plan) plan = make_plan(breakdown);
    PpNumeral all = pp_speedup(pp_projected_speedup(breakdown, plan.saved_pct));
    double saved_pct = 0;
    guint count = 0;

    while (saved_pct < 0.8 * plan.saved_pct) {
        saved_pct += g_array_index(plan.steps, Step, count++).saved_pct;
    }
    PpNumeral first = pp_speedup(pp_projected_speedup(breakdown, saved_pct));
    const char *opening =
        pp_arena_printf(arena, "Fully vectorizing %s loop%s gains at most %s",
                        pp_say_number(count).text, count == 1 ? "" : "s", first.text);

    if (count == plan.steps->len) {
        return opening;
    }
    if (g_str_equal(first.text, all.text)) {
        return pp_arena_printf(arena, "%s, and the rest add almost nothing", opening);
    }
    return pp_arena_printf(arena, "%s, and %s more take that to %s", opening,
                           pp_say_number(plan.steps->len - count).text, all.text);
}

static PpCaption
caption(const PpFigureRequest *request, PpArena *arena)
{
    return (PpCaption){
        .title = title(pp_request_breakdown(request), arena),
        .subtitle = pp_arena_printf(
            arena, "Bound on the run's speedup as its loops with source are fixed, best first. %s",
            pp_say_run_context(request, arena)),
    };
}

/* The bar starts at 1×. */
static PpCell *
add_row(const Columns *columns, PpRowKind kind, guint fixed, double before_pct, double step_pct)
{
    PpChart *chart = columns->chart;
    PpTable *table = chart->table;
    PpCell *cells = pp_table_add_row(table, (PpTableRow){ .kind = (guint8)kind });
    double before = pp_projected_speedup(chart->breakdown, before_pct);
    double after = pp_projected_speedup(chart->breakdown, before_pct + step_pct);

    pp_table_set_number(table, &cells[columns->fixed], fixed, pp_fixed(fixed, 0));
    pp_chart_set_time(chart, &cells[columns->saved], columns->format,
                      pp_saved_time(chart->breakdown, step_pct));
    pp_table_set_number(table, &cells[columns->bar], after, pp_speedup(after));
    pp_table_add_segment(table, &cells[columns->bar],
                         (PpSegment){ .value = before - 1, .ink = PP_INK_PRIMARY_PALE });
    pp_table_add_segment(table, &cells[columns->bar],
                         (PpSegment){ .value = after - before, .ink = PP_INK_PRIMARY_DEEP });
    return cells;
}

static void
describe_loop(const Columns *columns, PpCell *cells, guint loop)
{
    PpChart *chart = columns->chart;
    double alone = pp_sheet_number(&chart->breakdown->run->loop_values,
                                   PP_METRIC_SPEEDUP_FULLY_VECTORIZED, loop);

    pp_chart_number_loop(chart, &cells[columns->id], loop);
    pp_chart_name_group(chart, &cells[columns->name], pp_loop_group(chart->breakdown, loop));
    pp_chart_locate_loop(chart, &cells[columns->place], loop);
    pp_table_set_number(chart->table, &cells[columns->alone], alone, pp_speedup(alone));
}

static Columns
add_columns(PpChart *chart, const Plan *plan)
{
    const PpBreakdown *breakdown = chart->breakdown;
    PpTable *table = chart->table;
    Columns columns = { .chart = chart,
                        .format = pp_time_format(chart->arena, breakdown->run,
                                                 pp_saved_time(breakdown, plan->saved_pct)) };

    columns.fixed = pp_table_add_column(
        table, (PpTableColumn){ .label = "Loops fixed", .kind = PP_CELLS_NUMBER });
    columns.name = pp_table_add_column(table, (PpTableColumn){ .label = "Function" });
    columns.id = pp_table_add_column(
        table, (PpTableColumn){ .label = "Loop", .kind = PP_CELLS_NUMBER, .is_small = TRUE });
    columns.place = pp_chart_add_secondary_column(
        chart, (PpTableColumn){ .label = "Source lines", .is_small = TRUE, .drop_order = 2 });
    columns.alone = pp_chart_add_secondary_column(
        chart, (PpTableColumn){ .label = "Loop alone", .kind = PP_CELLS_NUMBER, .drop_order = 3 });
    columns.saved = pp_chart_add_secondary_column(
        chart, (PpTableColumn){ .label = pp_arena_printf(chart->arena, "Saves," PP_NBSP "%s",
                                                         columns.format.unit),
                                .kind = PP_CELLS_NUMBER,
                                .is_hidden = isnan(breakdown->profiled_time) });
    columns.bar = pp_table_add_column(
        table, (PpTableColumn){ .label = chart->is_narrow ? "Speedup, from 1×"
                                                          : "Best speedup of the run, from 1×",
                                .kind = PP_CELLS_BAR });
    return columns;
}

static void
fill(PpChart *chart)
{
    g_auto(Plan) plan = make_plan(chart->breakdown);
    Columns columns = add_columns(chart, &plan);
    guint count = plan.steps->len;
    guint shown = MIN(chart->top, count);
    double saved_pct = 0;

    for (guint i = 0; i < shown; i++) {
        Step step = g_array_index(plan.steps, Step, i);

        describe_loop(&columns, add_row(&columns, PP_ROW_PLAIN, i + 1, saved_pct, step.saved_pct),
                      step.loop);
        saved_pct += step.saved_pct;
    }
    if (shown < count) {
        add_row(&columns, PP_ROW_REST, count, saved_pct, plan.saved_pct - saved_pct)[columns.name]
            .text = pp_chart_say_others(chart, count - shown, "loop", NAN);
    }
    if (count > 1) {
        pp_chart_add_key(
            chart, (PpKey){ .label = "from the rows above", .look.ink = PP_INK_PRIMARY_PALE });
        pp_chart_add_key(chart,
                         (PpKey){ .label = "added by this row", .look.ink = PP_INK_PRIMARY_DEEP });
    }
    pp_chart_warn(chart, "Static upper bounds: loops that wait for memory gain far less.");
    if (plan.has_idle_threads) {
        pp_chart_explain(chart, "A loop that leaves threads idle counts with its own thread's "
                                "time, which supposes that the others wait for it.");
    }
}

const PpFigureKind pp_gains_figure = {
    .name = "gains",
    .default_top = 10,
    .obstacle = obstacle,
    .caption = caption,
    .fill = fill,
};
