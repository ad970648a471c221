/* Bars of the hottest functions or loops, under a strip that accounts for all the time. */
#include "figure/subjects.h"

typedef enum {
    PART_FOCUS,
    PART_WITH_SOURCE,
    PART_WITHOUT_SOURCE,
    PART_COUNT,
} Part;

static const PpInk part_inks[PART_COUNT] = { PP_INK_ACCENT, PP_INK_PRIMARY, PP_INK_NEUTRAL };

/* A function or a loop. */
typedef struct {
    guint group, loop;
    double pct, time;
} Item;

typedef struct {
    double pct[PART_COUNT];
    double total_pct, time;
} Sum;

typedef struct {
    PpChart *chart;
    gboolean of_loops;
    const char *noun;
    guint count, shown;
    PpTimeFormat format;
    guint id, name, place, bar, time, threads, slowest, vectorized; /* columns */
} Coverage;

static Item
item_at(const PpBreakdown *breakdown, gboolean of_loops, guint rank)
{
    if (!of_loops) {
        return (Item){ rank, PP_NONE, breakdown->groups[rank].pct, breakdown->groups[rank].time };
    }
    guint loop = breakdown->loops_by_heat[rank];

    return (Item){ pp_loop_group(breakdown, loop), loop, breakdown->loops[loop].pct,
                   breakdown->loops[loop].time };
}

static const char *
obstacle(const PpFigureRequest *request)
{
    const PpBreakdown *breakdown = pp_request_breakdown(request);
    gboolean of_loops = pp_request_subject(request) == PP_OF_LOOPS;

    if (of_loops && breakdown->run->loops->len == 0) {
        return "needs loops, and this input lists none";
    }
    if ((of_loops ? breakdown->kept_loop_count : breakdown->kept_group_count) == 0) {
        return "needs rows, and none is left";
    }
    return isnan(item_at(breakdown, of_loops, 0).pct) ? "needs coverages, and this input has none"
                                                      : NULL;
}

static const char *
title_of_functions(const PpBreakdown *breakdown, PpArena *arena)
{

    const PpGroup *groups = breakdown->groups;
    gboolean lists_loops = breakdown->run->listing == PP_LISTING_LOOPS;
    gboolean is_named = !groups[0].name_is_doubtful;
    const char *scope = lists_loops ? " of the listed loops" : "";
    double pct = groups[0].pct;

    for (guint count = 2;
         groups[0].pct < 50 && !lists_loops && count <= MIN(breakdown->kept_group_count, 5);
         count++) {
        pct += pp_or(groups[count - 1].pct, 0);
        is_named = is_named && !groups[count - 1].name_is_doubtful;
        if (pct >= 66 && is_named) {
            return pp_arena_printf(arena, "%s functions take %s of %s, led by %s",
                                   pp_say_capitalized(arena, pp_say_number(count).text),
                                   pp_rough_percent(pct).text, pp_say_base(arena, breakdown),
                                   pp_say_group(arena, groups));
        }
    }
    return pp_arena_printf(arena, "The largest share%s is in %s: %s of %s",
                           breakdown->kept_group_count < breakdown->group_count ? " shown" : scope,
                           pp_say_group(arena, groups), pp_rough_percent(groups[0].pct).text,
                           pp_say_base(arena, breakdown));
}

static const char *
title_of_loops(const PpBreakdown *breakdown, PpArena *arena)
{
    Item hottest = item_at(breakdown, TRUE, 0);
    const PpGroup *owner = &breakdown->groups[hottest.group];
    const PpGroup *first = &breakdown->groups[0];

    if (breakdown->run->listing == PP_LISTING_LOOPS && first->loop_count > 1) {
        return pp_arena_printf(arena, "The %s listed loops of %s take %s of %s",
                               pp_say_number(first->loop_count).text, pp_say_group(arena, first),
                               pp_rough_percent(first->pct).text, pp_say_base(arena, breakdown));
    }
    return pp_arena_printf(arena, "The hottest loop%s, in %s, takes %s of %s",
                           breakdown->kept_group_count < breakdown->group_count ? " shown" : "",
                           pp_say_group(arena, owner), pp_rough_percent(hottest.pct).text,
                           pp_say_base(arena, breakdown));
}

static PpCaption
caption(const PpFigureRequest *request, PpArena *arena)
{
    const PpBreakdown *breakdown = pp_request_breakdown(request);
    gboolean of_loops = pp_request_subject(request) == PP_OF_LOOPS;
    const char *what = "in each function, with its loops and without its callees.";

    if (of_loops) {
        what = "in each loop, without the loops inside it.";
    } else if (breakdown->run->listing == PP_LISTING_LOOPS) {
        what = "in the listed loops of each function.";
    }
    return (PpCaption){
        .title = of_loops ? title_of_loops(breakdown, arena) : title_of_functions(breakdown, arena),
        .subtitle = pp_arena_printf(arena, "%s %s %s", pp_say_measure(breakdown), what,
                                    pp_say_run_context(request, arena)),
    };
}

static Sum
sum_from(const Coverage *coverage, guint first)
{
    const PpBreakdown *breakdown = coverage->chart->breakdown;
    guint focus = pp_chart_focus(coverage->chart);
    Sum sum = { .total_pct = NAN, .time = NAN };

    for (guint rank = first; rank < coverage->count; rank++) {
        Item item = item_at(breakdown, coverage->of_loops, rank);
        Part part =
            breakdown->groups[item.group].has_source ? PART_WITH_SOURCE : PART_WITHOUT_SOURCE;

        sum.pct[item.group == focus ? PART_FOCUS : part] += pp_or(item.pct, 0);
        sum.total_pct = pp_sum(sum.total_pct, item.pct);
        sum.time = pp_sum(sum.time, item.time);
    }
    return sum;
}

static gboolean
counts_only_loops(const Coverage *coverage)
{
    return coverage->of_loops && coverage->chart->breakdown->run->listing != PP_LISTING_LOOPS;
}

static const char *
name_of_remainder(const Coverage *coverage)
{
    return counts_only_loops(coverage) ? "Outside these loops"
                                       : pp_say_unlisted(coverage->chart->breakdown);
}

static double
remainder_pct(const Coverage *coverage, const Sum *all)
{
    return counts_only_loops(coverage) ? MAX(100 - all->total_pct, 0)
                                       : pp_or(coverage->chart->breakdown->unlisted_pct, 0);
}

static void
fill_strip(const Coverage *coverage, const Sum *all)
{
    PpChart *chart = coverage->chart;
    gboolean has_focus = all->pct[PART_FOCUS] > 0;
    gboolean is_of_loops = coverage->of_loops || chart->breakdown->run->listing == PP_LISTING_LOOPS;
    const char *noun = is_of_loops ? "loops" : "functions";
    const char *others = has_focus ? pp_arena_printf(chart->arena, "Other %s", noun)
                                   : pp_say_capitalized(chart->arena, noun);
    const char *names[PART_COUNT] = {
        has_focus ? pp_say_name(chart->arena, chart->breakdown->groups[pp_chart_focus(chart)].label)
                  : "",
        all->pct[PART_WITHOUT_SOURCE] >= 0.005
            ? pp_arena_printf(chart->arena, "%s with source", others)
            : others,
        "Without source",
    };
    const char *whole = pp_say_base(chart->arena, chart->breakdown);

    chart->strip_title = pp_arena_printf(chart->arena, "Shares of %s", whole);
    for (Part part = 0; part < PART_COUNT; part++) {
        pp_chart_add_to_strip(chart, names[part],
                              (PpSegment){ .value = all->pct[part], .ink = part_inks[part] });
    }
    pp_chart_add_to_strip(chart, name_of_remainder(coverage),
                          (PpSegment){ .value = remainder_pct(coverage, all),
                                       .ink = PP_INK_NEUTRAL,
                                       .fill = PP_FILL_HATCHED });
    /* One plain bar from end to end would say nothing. */
    if (chart->strip->len < 2 || chart->frame->is_terse || all->pct[PART_WITH_SOURCE] > 95 ||
        all->pct[PART_WITHOUT_SOURCE] > 95) {
        g_array_set_size(chart->strip, 0);
    }
}

static guint
add_detail(Coverage *coverage, gboolean is_known, PpTableColumn column)
{
    column.is_hidden = !is_known;
    return pp_chart_add_secondary_column(coverage->chart, column);
}

static void
add_detail_columns(Coverage *coverage, double total_time)
{
    PpChart *chart = coverage->chart;
    const PpBreakdown *breakdown = chart->breakdown;
    const PpSheet *loops = &breakdown->run->loop_values;
    gboolean has_team = breakdown->team_threads > 1;
    gboolean has_slowest =
        has_team && coverage->of_loops && pp_sheet_has(loops, PP_METRIC_SLOWEST_EXCLUSIVE_TIME);
    const char *unit = coverage->format.unit;

    coverage->time = add_detail(coverage, !isnan(total_time) && (!has_slowest || chart->is_export),
                                (PpTableColumn){ .label = pp_time_header(chart, coverage->format),
                                                 .kind = PP_CELLS_NUMBER,
                                                 .drop_order = 1 });
    coverage->threads = add_detail(coverage, has_team,
                                   (PpTableColumn){ .label = "Threads",
                                                    .kind = PP_CELLS_DOTS,
                                                    .full_scale = breakdown->team_threads,
                                                    .drop_order = 3 });
    coverage->slowest =
        add_detail(coverage, has_slowest,
                   (PpTableColumn){
                       .label = pp_arena_printf(chart->arena, "Slowest thread," PP_NBSP "%s", unit),
                       .kind = PP_CELLS_NUMBER,
                       .drop_order = 5 });
    coverage->vectorized = add_detail(
        coverage, coverage->of_loops && pp_sheet_has(loops, PP_METRIC_VECTORIZATION_PCT),
        (PpTableColumn){ .label = "Vectorized", .kind = PP_CELLS_NUMBER, .drop_order = 4 });
}

static gboolean
has_modules(const Coverage *coverage)
{
    for (guint rank = 0; rank < coverage->shown; rank++) {
        if (*coverage->chart->breakdown->groups[rank].module != '\0') {
            return TRUE;
        }
    }
    return FALSE;
}

static void
add_columns(Coverage *coverage, double total_time)
{
    PpChart *chart = coverage->chart;
    const char *bar_label =
        coverage->of_loops && !chart->is_narrow ? "Exclusive coverage, %" : "Coverage, %";

    coverage->id =
        pp_table_add_column(chart->table, (PpTableColumn){ .label = "Loop",
                                                           .kind = PP_CELLS_NUMBER,
                                                           .is_small = TRUE,
                                                           .is_hidden = !coverage->of_loops });
    coverage->name = pp_table_add_column(chart->table, (PpTableColumn){ .label = "Function" });
    coverage->place =
        add_detail(coverage, coverage->of_loops || has_modules(coverage),
                   (PpTableColumn){ .label = coverage->of_loops ? "Source lines" : "Module",
                                    .is_small = TRUE,
                                    .drop_order = 2 });
    coverage->bar = pp_table_add_column(
        chart->table, (PpTableColumn){ .label = bar_label, .kind = PP_CELLS_BAR });
    add_detail_columns(coverage, total_time);
}

static void
describe_loop(const Coverage *coverage, PpCell *cells, Item item)
{
    PpChart *chart = coverage->chart;
    const PpRun *run = chart->breakdown->run;
    double threads = pp_sheet_number(&run->loop_values, PP_METRIC_THREADS, item.loop);
    double vectorized = pp_sheet_number(&run->loop_values, PP_METRIC_VECTORIZATION_PCT, item.loop);

    pp_chart_number_loop(chart, &cells[coverage->id], item.loop);
    pp_chart_locate_loop(chart, &cells[coverage->place], item.loop);
    pp_table_set_number(chart->table, &cells[coverage->threads], threads, pp_fixed(threads, 0));
    pp_chart_set_time(
        chart, &cells[coverage->slowest], coverage->format,
        pp_sheet_number(&run->loop_values, PP_METRIC_SLOWEST_EXCLUSIVE_TIME, item.loop));
    pp_chart_stress(chart, &cells[coverage->slowest], item.group);
    pp_table_set_number(chart->table, &cells[coverage->vectorized], vectorized,
                        pp_whole_percent(vectorized));
}

static void
describe_function(const Coverage *coverage, PpCell *cells, Item item)
{
    PpChart *chart = coverage->chart;
    const PpGroup *group = &chart->breakdown->groups[item.group];
    const char *module = pp_say_name(chart->arena, group->module);

    cells[coverage->place] = (PpCell){
        .text = group->function_count > 1 && !chart->is_export
                    ? pp_arena_printf(chart->arena, "%s%s%s", module, *group->module ? ", " : "",
                                      pp_count(group->function_count, "row").text)
                    : module,
        .full = group->module,
        .value = NAN,
        .ink = PP_INK_MUTED,
    };
    pp_table_set_number(chart->table, &cells[coverage->threads], group->threads,
                        pp_fixed(group->threads, 0));
    if (group->function_count > 1) {
        pp_chart_explain(chart, "The clones and parallel regions of a function are added up.");
    }
}

static void
add_item(const Coverage *coverage, Item item)
{
    PpChart *chart = coverage->chart;
    PpCell *cells = pp_table_add_row(chart->table, pp_chart_group_row(chart, item.group));
    PpCell *bar = &cells[coverage->bar];

    pp_chart_name_group(chart, &cells[coverage->name], item.group);
    pp_table_set_number(chart->table, bar, item.pct, pp_fixed(item.pct, 2));
    pp_table_add_segment(
        chart->table, bar,
        (PpSegment){ .value = item.pct, .ink = pp_chart_group_ink(chart, item.group) });
    pp_chart_set_time(chart, &cells[coverage->time], coverage->format, item.time);
    if (coverage->of_loops) {
        describe_loop(coverage, cells, item);
    } else {
        describe_function(coverage, cells, item);
    }
    pp_chart_stress(chart, bar, item.group);
    pp_chart_stress(chart, &cells[coverage->threads], item.group);
}

static PpCell *
add_summary(const Coverage *coverage, PpRowKind kind, const char *label, double pct, double time)
{
    PpChart *chart = coverage->chart;
    PpCell *cells = pp_table_add_row(chart->table, (PpTableRow){ .kind = (guint8)kind });

    cells[coverage->name].text = label;
    pp_table_set_number(chart->table, &cells[coverage->bar], pct, pp_fixed(pct, 2));
    pp_chart_set_time(chart, &cells[coverage->time], coverage->format, time);
    return &cells[coverage->bar];
}

static void
add_others(const Coverage *coverage)
{
    PpChart *chart = coverage->chart;
    const PpBreakdown *breakdown = chart->breakdown;
    Sum rest = sum_from(coverage, coverage->shown);
    double largest = breakdown->kept_group_count == breakdown->group_count
                         ? item_at(breakdown, coverage->of_loops, coverage->shown).pct
                         : NAN;
    PpCell *bar = add_summary(
        coverage, PP_ROW_REST,
        pp_chart_say_others(chart, coverage->count - coverage->shown, coverage->noun, largest),
        rest.total_pct, rest.time);

    for (Part part = 0; part < PART_COUNT; part++) {
        if (rest.pct[part] > 0) {
            pp_table_add_segment(
                chart->table, bar,
                (PpSegment){ .value = rest.pct[part], .ink = part_inks[part], .is_parted = TRUE });
        }
    }
}

/* Without the strip, the last row is what accounts for the time outside the bars. */
static void
add_last_row(const Coverage *coverage, const Sum *all)
{
    PpChart *chart = coverage->chart;
    double remainder = remainder_pct(coverage, all);

    if (chart->strip->len == 0 && remainder >= 0.005) {
        pp_table_add_segment(
            chart->table,
            add_summary(coverage, PP_ROW_REST, name_of_remainder(coverage), remainder,
                        chart->breakdown->profiled_time * remainder / 100),
            (PpSegment){ .value = remainder, .ink = PP_INK_NEUTRAL, .fill = PP_FILL_HATCHED });
    } else if (coverage->count > 1 && !chart->frame->is_terse) {
        add_summary(
            coverage, PP_ROW_TOTAL,
            pp_arena_printf(chart->arena, "All %s", pp_count(coverage->count, coverage->noun).text),
            all->total_pct, all->time);
    }
}

static void
fill(PpChart *chart)
{
    const PpBreakdown *breakdown = chart->breakdown;
    gboolean of_loops = pp_request_subject(chart->request) == PP_OF_LOOPS;
    Coverage coverage = {
        .chart = chart,
        .of_loops = of_loops,
        .noun = of_loops ? "loop" : "function",
        .count = of_loops ? breakdown->run->loops->len : breakdown->group_count,
        .shown =
            MIN(chart->top, of_loops ? breakdown->kept_loop_count : breakdown->kept_group_count),
        .format = pp_time_format(chart->arena, breakdown->run, breakdown->listed_time),
    };
    Sum all = sum_from(&coverage, 0);

    /* Rows at 0.00% say nothing one by one. */
    while (chart->request->top == 0 && coverage.shown > 1 &&
           !(item_at(breakdown, of_loops, coverage.shown - 1).pct >= 0.005)) {
        coverage.shown--;
    }
    fill_strip(&coverage, &all);
    add_columns(&coverage, all.time);
    for (guint rank = 0; rank < coverage.shown; rank++) {
        add_item(&coverage, item_at(breakdown, of_loops, rank));
    }
    if (coverage.shown < coverage.count) {
        add_others(&coverage);
    }
    add_last_row(&coverage, &all);
    if (all.total_pct >= 100.005) {
        pp_chart_explain(chart, "The input's rounded shares add up to more than 100%.");
    }
    pp_chart_scale_to_rows(chart, coverage.bar);
}

const PpFigureKind pp_coverage_figure = {
    .name = "coverage",
    .default_top = 12,
    .obstacle = obstacle,
    .caption = caption,
    .fill = fill,
};
