/* How far the hottest loops are vectorized, under a strip of all loops' time by that measure. */
#include "analyse/projection.h"
#include "figure/subjects.h"

typedef enum {
    BAND_POOR,
    BAND_PARTIAL,
    BAND_GOOD,
    BAND_UNKNOWN,
    BAND_COUNT,
} Band;

static const struct {
    const char *name;
    PpInk ink;
} bands[BAND_COUNT] = {
    { "Under 70%", PP_INK_ACCENT },
    { "70 to 90%", PP_INK_PRIMARY },
    { "90% or more", PP_INK_PRIMARY_DEEP },
    { "Not analysed", PP_INK_NEUTRAL },
};

/* A mean weighted by coverage. */
typedef struct {
    double sum, weight;
} Mean;

typedef struct {
    double pct, band_pct[BAND_COUNT];
    Mean ratio, length;
} Sum;

typedef struct {
    PpChart *chart;
    guint id, name, place, pct, ratio, length; /* columns */
} Columns;

static Band
band_of(double ratio)
{
    if (isnan(ratio)) {
        return BAND_UNKNOWN;
    }
    if (ratio < PP_POOR_VECTORIZATION_PCT) {
        return BAND_POOR;
    }
    return ratio < PP_GOOD_VECTORIZATION_PCT ? BAND_PARTIAL : BAND_GOOD;
}

static void
weigh(Mean *mean, double value, double weight)
{
    if (!isnan(value)) {
        /* The trace keeps the value of loops that are all at 0.00%. */
        mean->sum += value * (weight + 1e-12);
        mean->weight += weight + 1e-12;
    }
}

static double
mean_of(Mean mean)
{
    return mean.weight > 0 ? mean.sum / mean.weight : NAN;
}

static void
add_loops(Sum *sum, const PpBreakdown *breakdown, const guint *loops, guint count)
{
    const PpSheet *sheet = &breakdown->run->loop_values;

    for (guint i = 0; i < count; i++) {
        double pct = pp_or(breakdown->loops[loops[i]].pct, 0);
        double ratio = pp_sheet_number(sheet, PP_METRIC_VECTORIZATION_PCT, loops[i]);

        sum->pct += pct;
        sum->band_pct[band_of(ratio)] += pct;
        weigh(&sum->ratio, ratio, pct);
        weigh(&sum->length, pp_sheet_number(sheet, PP_METRIC_VECTOR_LENGTH_PCT, loops[i]), pct);
    }
}

static Sum
sum_of(const PpBreakdown *breakdown, const guint *loops, guint count)
{
    Sum sum = { 0 };

    add_loops(&sum, breakdown, loops, count);
    return sum;
}

static const char *
obstacle(const PpFigureRequest *request)
{
    const PpBreakdown *breakdown = pp_request_breakdown(request);
    const PpSheet *sheet = &breakdown->run->loop_values;

    for (guint i = 0;
         i < breakdown->kept_loop_count && breakdown->loops[breakdown->loops_by_heat[i]].pct > 0;
         i++) {
        if (!isnan(
                pp_sheet_number(sheet, PP_METRIC_VECTORIZATION_PCT, breakdown->loops_by_heat[i]))) {
            return NULL;
        }
    }
    return "needs loops with a vectorization ratio, as in ONE View's loops index";
}

static const char *
title(const PpBreakdown *breakdown, PpArena *arena)
{
    static const char *const states[] = { "poorly vectorized", "partly vectorized",
                                          "well vectorized" };
    Sum all = sum_of(breakdown, breakdown->loops_by_heat, breakdown->kept_loop_count);
    double length = mean_of(all.length);
    Band band = all.band_pct[BAND_PARTIAL] > all.band_pct[BAND_GOOD] ? BAND_PARTIAL : BAND_GOOD;

    /* Poor loops are the news well before they are the majority. */
    band = all.band_pct[BAND_POOR] >= all.band_pct[band] / 3 ? BAND_POOR : band;
    return pp_arena_printf(
        arena, "%s of %s is in %s%s loops%s", pp_rough_percent(fmin(all.band_pct[band], 100)).text,
        pp_say_whole(arena, breakdown),
        breakdown->kept_loop_count < breakdown->run->loops->len ? "selected " : "", states[band],
        band == BAND_GOOD && length <= 50 ? " with narrow vectors" : "");
}

static PpCaption
caption(const PpFigureRequest *request, PpArena *arena)
{
    return (PpCaption){
        .title = title(pp_request_breakdown(request), arena),
        .subtitle = pp_arena_printf(
            arena, "Share of instructions vectorized, and of the vector length used. %s",
            pp_say_run_context(request, arena)),
    };
}

static void
fill_strip(PpChart *chart, const Sum *all)
{
    gboolean has_only_loops = chart->breakdown->run->listing == PP_LISTING_LOOPS;

    chart->strip_title = "All time, by how far its loop is vectorized";
    for (Band band = 0; band < BAND_COUNT; band++) {
        pp_chart_add_to_strip(chart, bands[band].name,
                              (PpSegment){ .value = all->band_pct[band], .ink = bands[band].ink });
    }
    pp_chart_add_to_strip(
        chart, has_only_loops ? "Not in the table" : "Outside loops",
        (PpSegment){ .value = 100 - all->pct, .ink = PP_INK_NEUTRAL, .fill = PP_FILL_HATCHED });
}

static void
add_keys(PpChart *chart)
{
    for (Band band = 0; band < BAND_UNKNOWN; band++) {
        pp_chart_add_key(chart, (PpKey){ .label = bands[band].name, .look.ink = bands[band].ink });
    }
}

/* A bar in a pale track of 100%, so that 0% can be seen. */
static void
set_gauge(PpChart *chart, PpCell *cell, double pct, PpInk ink)
{
    double shown = CLAMP(pct, 0, 100);

    pp_table_set_number(chart->table, cell, pct, pp_fixed(pct, 0));
    if (!isnan(pct)) {
        pp_table_add_segment(chart->table, cell, (PpSegment){ .value = shown, .ink = ink });
        pp_table_add_segment(chart->table, cell,
                             (PpSegment){ .value = 100 - shown, .ink = PP_INK_NEUTRAL_PALE });
    }
}

static PpCell *
add_row(const Columns *columns, PpRowKind kind, const Sum *sum)
{
    PpChart *chart = columns->chart;
    PpCell *cells = pp_table_add_row(chart->table, (PpTableRow){ .kind = (guint8)kind });
    double ratio = mean_of(sum->ratio);

    pp_table_set_number(chart->table, &cells[columns->pct], sum->pct, pp_fixed(sum->pct, 2));
    set_gauge(chart, &cells[columns->ratio], ratio, bands[band_of(ratio)].ink);
    set_gauge(chart, &cells[columns->length], mean_of(sum->length), PP_INK_NEUTRAL_DEEP);
    if (band_of(ratio) == BAND_POOR) {
        cells[columns->ratio].ink = PP_INK_ACCENT;
    }
    return cells;
}

/* The hottest loop of the function in focus has a row, however small its coverage. */
static guint
rank_of_last_row(const PpChart *chart, guint shown)
{
    const PpBreakdown *breakdown = chart->breakdown;
    guint focus = pp_chart_focus(chart);

    for (guint rank = 0; focus != PP_NONE && rank < breakdown->kept_loop_count; rank++) {
        guint loop = breakdown->loops_by_heat[rank];

        if (pp_loop_group(breakdown, loop) == focus && breakdown->loops[loop].pct > 0) {
            return MAX(rank, shown - 1);
        }
    }
    return shown - 1;
}

static void
add_loop_row(const Columns *columns, guint loop)
{
    PpChart *chart = columns->chart;
    guint group = pp_loop_group(chart->breakdown, loop);
    Sum sum = sum_of(chart->breakdown, &loop, 1);
    PpCell *cells = add_row(columns, pp_chart_group_row(chart, group).kind, &sum);

    pp_chart_number_loop(chart, &cells[columns->id], loop);
    pp_chart_name_group(chart, &cells[columns->name], group);
    pp_chart_locate_loop(chart, &cells[columns->place], loop);
}

static void
add_loop_rows(const Columns *columns)
{
    PpChart *chart = columns->chart;
    const PpBreakdown *breakdown = chart->breakdown;
    const guint *loops = breakdown->loops_by_heat;
    guint count = breakdown->run->loops->len;
    guint shown = 1;

    while (shown < MIN(chart->top, breakdown->kept_loop_count) &&
           breakdown->loops[loops[shown]].pct > 0) {
        add_loop_row(columns, loops[shown++ - 1]);
    }
    guint last = rank_of_last_row(chart, shown);

    add_loop_row(columns, loops[last]);
    if (shown < count) {
        Sum rest = sum_of(breakdown, loops + shown - 1, last - (shown - 1));

        add_loops(&rest, breakdown, loops + last + 1, count - last - 1);
        add_row(columns, PP_ROW_REST, &rest)[columns->name].text =
            pp_chart_say_others(chart, count - shown, "loop", NAN);
    }
}

static void
add_function_rows(const Columns *columns)
{
    PpChart *chart = columns->chart;
    const PpBreakdown *breakdown = chart->breakdown;
    Sum rest = { 0 };
    guint others = 0;

    for (guint i = 0; i < breakdown->group_count; i++) {
        const PpGroup *group = &breakdown->groups[i];

        if (i < breakdown->kept_group_count && group->loops_with_time > 0 &&
            chart->table->rows->len < chart->top) {
            Sum sum = sum_of(breakdown, group->loops, group->loop_count);

            pp_chart_name_group(
                chart, &add_row(columns, pp_chart_group_row(chart, i).kind, &sum)[columns->name],
                i);
        } else if (group->loop_count > 0) {
            add_loops(&rest, breakdown, group->loops, group->loop_count);
            others++;
        }
    }
    if (others > 0) {
        add_row(columns, PP_ROW_REST, &rest)[columns->name].text =
            pp_chart_say_others(chart, others, "function", NAN);
    }
}

static Columns
add_columns(PpChart *chart, gboolean of_loops)
{
    PpTable *table = chart->table;
    gboolean has_length =
        pp_sheet_has(&chart->breakdown->run->loop_values, PP_METRIC_VECTOR_LENGTH_PCT);
    Columns columns = { .chart = chart };

    columns.name =
        pp_table_add_column(table, (PpTableColumn){ .label = of_loops ? "Function" : "Loops of" });
    columns.id = pp_table_add_column(table, (PpTableColumn){ .label = "Loop",
                                                             .kind = PP_CELLS_NUMBER,
                                                             .is_small = TRUE,
                                                             .is_hidden = !of_loops });
    columns.place = pp_chart_add_secondary_column(chart, (PpTableColumn){ .label = "Source lines",
                                                                          .is_small = TRUE,
                                                                          .is_hidden = !of_loops,
                                                                          .drop_order = 2 });
    columns.pct = pp_table_add_column(
        table,
        (PpTableColumn){ .label = chart->is_narrow ? "Time," PP_NBSP "%" : "Coverage," PP_NBSP "%",
                         .kind = PP_CELLS_NUMBER });
    columns.ratio = pp_table_add_column(table, (PpTableColumn){ .label = "Vectorized," PP_NBSP "%",
                                                                .kind = PP_CELLS_BAR,
                                                                .full_scale = 100 });
    columns.length = pp_table_add_column(
        table,
        (PpTableColumn){ .label = chart->is_narrow ? "Length used," PP_NBSP "%"
                                                   : "Vector length used," PP_NBSP "%",
                         .kind = chart->is_narrow && !chart->frame->is_terse ? PP_CELLS_NUMBER
                                                                             : PP_CELLS_BAR,
                         .full_scale = 100,
                         .is_hidden = !has_length });
    return columns;
}

static void
fill(PpChart *chart)
{
    const PpBreakdown *breakdown = chart->breakdown;
    gboolean of_loops = chart->request->of != PP_OF_FUNCTIONS;
    Sum all = sum_of(breakdown, breakdown->loops_by_heat, breakdown->run->loops->len);
    Columns columns = add_columns(chart, of_loops);

    if (chart->frame->is_terse) {
        add_keys(chart);
    } else {
        fill_strip(chart, &all);
    }
    if (of_loops) {
        add_loop_rows(&columns);
    } else {
        add_function_rows(&columns);
    }
    if (chart->table->rows->len > 1 && !chart->frame->is_terse) {
        add_row(&columns, PP_ROW_TOTAL, &all)[columns.name].text = pp_arena_printf(
            chart->arena, "All %s", pp_count(breakdown->run->loops->len, "loop").text);
    }
    pp_chart_explain(chart, "Both measures come from a static analysis of the binary. A row of "
                            "several loops gives their mean, weighted by coverage.");
}

const PpFigureKind pp_vectorization_figure = {
    .name = "vectorization",
    .default_top = 10,
    .obstacle = obstacle,
    .caption = caption,
    .fill = fill,
};
