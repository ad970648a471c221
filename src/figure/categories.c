/* The time by its kind: user code, OpenMP, MPI, math, system. Several runs get a bar each. */
#include "analyse/categories.h"
#include "figure/shown_runs.h"
#include "figure/subjects.h"

/* Across runs, these many categories have a colour of their own. */
#define MOST_STACKED 4

static gboolean
shows_every_run(const PpFigureRequest *request)
{
    const PpAnalysis *analysis = request->analysis;

    for (guint i = 0; i < analysis->run_count; i++) {
        if (analysis->breakdowns[i]->category_count == 0 ||
            analysis->breakdowns[i]->categories_are_inferred !=
                analysis->breakdowns[0]->categories_are_inferred) {
            return FALSE;
        }
    }
    return analysis->run_count > 1 && request->run == PP_NONE;
}

static const char *
obstacle(const PpFigureRequest *request)
{
    return pp_request_breakdown(request)->category_count == 0
               ? "needs time categories or the functions' modules, and this input has neither"
               : NULL;
}

static gboolean
is_own_code(const char *name)
{
    return g_strv_contains((const char *const[]){ "Exe", "Binary", "Executable", NULL }, name);
}

static const char *
phrase_of(PpArena *arena, const char *name)
{
    return pp_category_phrase(name) != NULL ? pp_category_phrase(name) : pp_say_name(arena, name);
}

static double
listed_pct(const PpBreakdown *breakdown)
{
    double pct = 0;

    for (guint i = 0; i < breakdown->category_count; i++) {
        pct += breakdown->categories[i].value;
    }
    return pct;
}

/* The largest category besides the program's own code, or NULL. */
static const PpMeasure *
largest_foreign(const PpBreakdown *breakdown)
{
    for (guint i = 0; i < breakdown->category_count; i++) {
        if (!is_own_code(breakdown->categories[i].name)) {
            return &breakdown->categories[i];
        }
    }
    return NULL;
}

static const char *
title_of_run(const PpBreakdown *breakdown, PpArena *arena)
{
    const PpMeasure *first = breakdown->categories;
    const char *opening = pp_arena_printf(
        arena, "The run spends %s of %s in %s", pp_rough_percent(fmin(first->value, 100)).text,
        pp_say_whole(arena, breakdown), phrase_of(arena, first->name));

    if (breakdown->category_count < 2 || first[1].value < 1) {
        return opening;
    }
    return pp_arena_printf(arena, "%s, and %s in %s", opening,
                           pp_rough_percent(first[1].value).text, phrase_of(arena, first[1].name));
}

static const char *
title_of_runs(const PpAnalysis *analysis, PpArena *arena)
{
    const PpBreakdown *highest = NULL;
    const PpMeasure *peak = NULL;
    const PpBreakdown *lowest = analysis->breakdowns[0];

    for (guint i = 0; i < analysis->run_count; i++) {
        const PpMeasure *foreign = largest_foreign(analysis->breakdowns[i]);

        if (foreign != NULL && (peak == NULL || foreign->value > peak->value)) {
            peak = foreign;
            highest = analysis->breakdowns[i];
        }
    }
    if (peak == NULL || peak->value < 1) {
        return "Time by category in each run";
    }
    for (guint i = 0; i < analysis->run_count; i++) {
        if (pp_category_pct(analysis->breakdowns[i], peak->name) <
            pp_category_pct(lowest, peak->name)) {
            lowest = analysis->breakdowns[i];
        }
    }
    double least = pp_category_pct(lowest, peak->name);

    if (peak->value - least < 1) {
        return pp_arena_printf(arena, "Every run spends about %s in %s",
                               pp_rough_percent(peak->value).text, phrase_of(arena, peak->name));
    }
    return pp_arena_printf(
        arena, "The share of %s goes from %s (%s) to %s (%s)", phrase_of(arena, peak->name),
        pp_rough_percent(least).text, pp_say_name(arena, lowest->run->label),
        pp_rough_percent(peak->value).text, pp_say_name(arena, highest->run->label));
}

static PpCaption
caption(const PpFigureRequest *request, PpArena *arena)
{
    if (shows_every_run(request)) {
        return (PpCaption){ title_of_runs(request->analysis, arena),
                            "Each run's profiled time by kind of code. The bars compare shares, "
                            "not lengths of runs." };
    }
    return (PpCaption){
        .title = title_of_run(pp_request_breakdown(request), arena),
        .subtitle = pp_arena_printf(arena, "All threads' time by kind of code. %s",
                                    pp_say_run_context(request, arena)),
    };
}

typedef struct {
    PpChart *chart;
    PpTimeFormat format;
    guint name, bar, time; /* columns */
} Columns;

static void
add_row(const Columns *columns, PpRowKind kind, const char *label, PpSegment share)
{
    PpChart *chart = columns->chart;
    PpCell *cells = pp_table_add_row(chart->table, (PpTableRow){ .kind = (guint8)kind });

    cells[columns->name].text = label;
    pp_table_set_number(chart->table, &cells[columns->bar], share.value, pp_fixed(share.value, 2));
    if (kind != PP_ROW_TOTAL) {
        pp_table_add_segment(chart->table, &cells[columns->bar], share);
    }
    pp_chart_set_time(chart, &cells[columns->time], columns->format,
                      share.value * chart->breakdown->profiled_time / 100);
}

static PpInk
ink_of(const char *name)
{
    if (is_own_code(name)) {
        return PP_INK_PRIMARY;
    }
    return pp_category_is_overhead(name) ? PP_INK_ACCENT : PP_INK_NEUTRAL;
}

static void
fill_one_run(PpChart *chart)
{
    const PpBreakdown *breakdown = chart->breakdown;
    Columns columns = { .chart = chart,
                        .format = pp_time_format(chart->arena, breakdown->run,
                                                 breakdown->profiled_time) };
    double listed = listed_pct(breakdown);
    double rest_pct = listed;
    guint shown = 0;

    columns.name = pp_table_add_column(chart->table, (PpTableColumn){ .label = "Category" });
    columns.bar = pp_table_add_column(
        chart->table, (PpTableColumn){ .label = "Share," PP_NBSP "%", .kind = PP_CELLS_BAR });
    columns.time = pp_table_add_column(
        chart->table, (PpTableColumn){ .label = pp_time_header(chart, columns.format),
                                       .kind = PP_CELLS_NUMBER,
                                       .is_hidden = isnan(breakdown->profiled_time) });
    for (; shown < MIN(chart->top, breakdown->category_count); shown++) {
        const PpMeasure *category = &breakdown->categories[shown];

        add_row(&columns, PP_ROW_PLAIN, pp_category_label(category->name),
                (PpSegment){ .value = category->value, .ink = ink_of(category->name) });
        rest_pct -= category->value;
    }
    if (shown < breakdown->category_count) {
        add_row(&columns, PP_ROW_REST,
                pp_arena_printf(chart->arena, "%u more", breakdown->category_count - shown),
                (PpSegment){ .value = rest_pct, .ink = PP_INK_NEUTRAL_PALE });
    }
    if (listed < 99.995) {
        add_row(
            &columns, PP_ROW_REST, "Not in the table",
            (PpSegment){ .value = 100 - listed, .ink = PP_INK_NEUTRAL, .fill = PP_FILL_HATCHED });
    }
    if (chart->table->rows->len > 1) {
        add_row(&columns, PP_ROW_TOTAL, "Total", (PpSegment){ .value = fmax(listed, 100) });
    }
}

/* Of those not chosen yet, the program's own code or else what has the largest share of any run. */
static const char *
next_category(const PpAnalysis *analysis, const char *const *chosen)
{
    const char *next = NULL;
    double largest = 0.5;

    for (guint i = 0; i < analysis->run_count; i++) {
        for (guint j = 0; j < analysis->breakdowns[i]->category_count; j++) {
            const PpMeasure *category = &analysis->breakdowns[i]->categories[j];
            double weight = is_own_code(category->name) ? INFINITY : category->value;

            if (weight > largest && !g_strv_contains(chosen, category->name)) {
                next = category->name;
                largest = weight;
            }
        }
    }
    return next;
}

static PpSegment
look_of(const char *const *names, guint index)
{
    static const PpInk inks[MOST_STACKED] = { PP_INK_PRIMARY, PP_INK_ACCENT, PP_INK_SERIES + 1,
                                              PP_INK_PRIMARY_DEEP };

    return (PpSegment){ .ink = names[index] != NULL ? inks[index] : PP_INK_NEUTRAL_PALE,
                        .is_parted = index > 0 };
}

/* What is left of the run beside the named categories. */
static double
rest_pct_of(const PpBreakdown *breakdown, const char *const *names)
{
    double pct = 100;

    for (; *names != NULL; names++) {
        pct -= pp_category_pct(breakdown, *names);
    }
    return fmax(pct, 0);
}

static void
add_run(PpChart *chart, const PpBreakdown *breakdown, const char *const *names, guint parts)
{
    PpCell *cells = pp_table_add_row(chart->table, (PpTableRow){ 0 });

    cells[0].text = pp_say_name(chart->arena, breakdown->run->label);
    cells[0].full = breakdown->run->label;
    for (guint i = 0; i < parts; i++) {
        PpSegment part = look_of(names, i);

        part.value =
            names[i] != NULL ? pp_category_pct(breakdown, names[i]) : rest_pct_of(breakdown, names);
        part.label = pp_arena_copy(chart->arena, pp_rough_percent(part.value).text, -1);
        pp_table_add_segment(chart->table, &cells[1], part);
        pp_table_set_number(chart->table, &cells[2 + i], part.value, pp_fixed(part.value, 2));
    }
}

static void
fill_every_run(PpChart *chart)
{
    g_autoptr(GArray) runs = pp_chart_choose_runs(chart, chart->top);
    const char *names[MOST_STACKED + 1] = { NULL };
    guint count = 0;

    for (guint i = 0; i < MOST_STACKED; i++) {
        names[count] = next_category(chart->analysis, names);
        count += names[count] != NULL;
    }
    guint parts = count;

    for (guint i = 0; i < chart->analysis->run_count; i++) {
        parts = rest_pct_of(chart->analysis->breakdowns[i], names) >= 0.025 ? count + 1 : parts;
    }
    pp_table_add_column(chart->table, (PpTableColumn){ .label = "Run" });
    pp_table_add_column(chart->table, (PpTableColumn){ .label = "Share of its profiled time",
                                                       .kind = PP_CELLS_BAR,
                                                       .full_scale = 100 });
    for (guint i = 0; i < parts; i++) {
        const char *label = i < count ? pp_category_label(names[i]) : "The rest";

        pp_chart_add_key(chart, (PpKey){ .label = label, .look = look_of(names, i) });
        pp_chart_add_secondary_column(
            chart,
            (PpTableColumn){ .label = pp_arena_printf(chart->arena, "%s," PP_NBSP "%%", label),
                             .kind = PP_CELLS_NUMBER,
                             .drop_order = i + 1 });
    }
    for (guint i = 0; i < runs->len; i++) {
        add_run(chart, chart->analysis->breakdowns[g_array_index(runs, guint, i)], names, parts);
    }
}

static void
fill(PpChart *chart)
{
    if (shows_every_run(chart->request)) {
        fill_every_run(chart);
    } else {
        fill_one_run(chart);
    }
    if (chart->breakdown->categories_are_inferred) {
        pp_chart_warn(
            chart,
            "Inferred from module names: a library linked statically counts as the executable.");
    }
    if (chart->breakdown->kept_group_count < chart->breakdown->group_count) {
        pp_chart_warn(chart, "Categories are of the whole run, not of the selection.");
    }
}

const PpFigureKind pp_categories_figure = {
    .name = "categories",
    .default_top = 12,
    .obstacle = obstacle,
    .caption = caption,
    .fill = fill,
};
