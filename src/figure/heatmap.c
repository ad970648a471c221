/* The time of each function or loop in each run, coloured by its speedup over the baseline. */
#include "analyse/projection.h"
#include "figure/heat_grid.h"
#include "figure/heatmap_caption.h"
#include "figure/shown_runs.h"

static const double log2_at_full_heat = 3;

static const PpSegment absent_look = { .ink = PP_INK_NEUTRAL_PALE, .fill = PP_FILL_HATCHED };
static const PpSegment no_ratio_look = { .ink = PP_INK_NEUTRAL_PALE };
static const PpSegment zero_look = { .ink = PP_INK_PAPER,
                                     .edge = PP_INK_NEUTRAL,
                                     .fill = PP_FILL_OUTLINED };

typedef struct {
    PpChart *chart;
    const PpComparison *comparison;
    PpHeatGrid *grid;
    GArray *runs; /* the index of each column's run */
    PpTimeFormat format;
    double *drawn;      /* per run: the sum of the rows so far */
    gboolean has_parts; /* a row that is drawn adds up several of one run */
    gboolean has_absent, has_no_ratio, has_best;
} Heatmap;

typedef struct {
    PpRowKind kind;
    const char *section, *name, *full_name, *remark;
    const double *values; /* per run */
    gboolean can_be_best;
} Line;

static const char *
run_label(const Heatmap *map, guint column)
{
    return pp_profile_run(map->chart->analysis->profile, g_array_index(map->runs, guint, column))
        ->label;
}

static const char *
family_of(const char *label)
{
    const char *mark = strrchr(label, '_');

    return mark != NULL && mark > label && g_ascii_isalpha(mark[1]) ? mark + 1 : NULL;
}

/* Columns whose labels end alike (_HBM, _DDR) go together, if that makes real groups. */
static gboolean
gather_families(Heatmap *map)
{
    g_autoptr(GArray) ordered = g_array_new(FALSE, FALSE, sizeof(guint));
    guint families = 0;

    for (guint column = 0; column < map->runs->len; column++) {
        const char *family = family_of(run_label(map, column));
        guint before = ordered->len;
        gboolean is_new = TRUE;

        for (guint other = 0; family != NULL && is_new && other < map->runs->len; other++) {
            if (g_strcmp0(family, family_of(run_label(map, other))) == 0) {
                is_new = other >= column;
                g_array_append_vals(ordered, &g_array_index(map->runs, guint, other),
                                    is_new ? 1 : 0);
            }
        }
        if (is_new && ordered->len < before + 2) {
            return FALSE;
        }
        families += is_new ? 1 : 0;
    }
    if (families > 1) {
        memcpy(map->runs->data, ordered->data, ordered->len * sizeof(guint));
    }
    return families > 1;
}

static void
add_columns(Heatmap *map)
{
    PpChart *chart = map->chart;
    gboolean has_families = gather_families(map);
    gboolean of_loops = pp_heatmap_is_of_loops(chart->request);
    const char *unit = chart->request->shows_vectorization ? "%" : map->format.unit;

    pp_table_add_column(chart->table, (PpTableColumn){ .label = of_loops ? "Loop" : "Function" });
    pp_table_add_column(chart->table,
                        (PpTableColumn){ .label = of_loops ? "Function" : "Input rows",
                                         .is_small = TRUE,
                                         .drop_order = 1 });
    map->grid->runs = pp_arena_new0(chart->arena, PpHeatRun, map->runs->len);
    for (guint column = 0; column < map->runs->len; column++) {
        guint run = g_array_index(map->runs, guint, column);
        const char *label = run_label(map, column);
        const char *family = has_families ? family_of(label) : NULL;
        gboolean is_best = run == map->comparison->best;
        const char *rank = is_best ? pp_comparison_words(chart->analysis)->least : NULL;

        pp_table_add_column(chart->table,
                            (PpTableColumn){ .label = pp_arena_printf(
                                                 chart->arena, PP_CODE("%s") ", %s", label, unit),
                                             .kind = PP_CELLS_NUMBER });
        label = pp_say_name(
            chart->arena, family ? pp_arena_copy(chart->arena, label, family - 1 - label) : label);
        map->grid->runs[column] = (PpHeatRun){
            .label = is_best ? pp_arena_printf(chart->arena, PP_STRONG("%s"), label) : label,
            .family = family,
            .role = run == map->comparison->baseline ? "baseline" : rank,
        };
    }
}

static PpInk
heat_ink(double from_minus_one_to_one)
{
    return (PpInk)(PP_INK_HEAT +
                   lround((CLAMP(from_minus_one_to_one, -1, 1) + 1) / 2 * (PP_HEAT_STEPS - 1)));
}

static PpHeatCell
time_cell(Heatmap *map, const Line *line, guint run)
{
    guint baseline = map->comparison->baseline;
    double speedup = pp_speedup_between(line->values[baseline], line->values[run]);
    PpHeatCell cell = {
        .look = line->values[run] == 0 ? zero_look : no_ratio_look,
        .is_best =
            line->can_be_best && pp_is_fastest(line->values, map->comparison->run_count, run),
    };

    if (!isnan(speedup)) {
        cell.look = (PpSegment){ .ink = heat_ink(log2(speedup) / log2_at_full_heat) };
        if (run != baseline &&
            (line->kind == PP_ROW_TOTAL || pp_chart_parts_have_ratios(map->chart, baseline, run))) {
            cell.ratio = pp_arena_copy(map->chart->arena, pp_speedup(speedup).text, -1);
        }
    }
    map->has_no_ratio |= isnan(speedup) && line->values[run] > 0;
    map->has_best |= cell.is_best;
    return cell;
}

static PpSegment
vectorization_look(double pct)
{
    if (pct < PP_POOR_VECTORIZATION_PCT) {
        return (PpSegment){ .ink = heat_ink(-0.4) };
    }
    return (PpSegment){ .ink = heat_ink(pct < PP_GOOD_VECTORIZATION_PCT ? 0.25 : 0.7) };
}

static void
add_line(Heatmap *map, Line line)
{
    PpChart *chart = map->chart;
    guint row = chart->table->rows->len;
    PpCell *cells = pp_table_add_row(chart->table, (PpTableRow){ .kind = (guint8)line.kind });

    map->grid->sections[row] = line.section;
    cells[PP_HEAT_NAME_COLUMN].text = line.name;
    cells[PP_HEAT_NAME_COLUMN].full = line.full_name;
    cells[PP_HEAT_REMARK_COLUMN].text = line.remark;
    for (guint column = 0; column < map->runs->len; column++) {
        guint run = g_array_index(map->runs, guint, column);
        PpHeatCell *heat = &map->grid->cells[row * map->runs->len + column];
        PpCell *cell = &cells[PP_HEAT_FIRST_RUN_COLUMN + column];
        double value = line.values[run];

        map->drawn[run] += pp_or(value, 0);
        if (isnan(value)) {
            *heat = (PpHeatCell){ .look = absent_look };
            cell->text = "NA";
            map->has_absent = TRUE;
        } else if (chart->request->shows_vectorization) {
            *heat = (PpHeatCell){ .look = vectorization_look(value) };
            pp_table_set_number(chart->table, cell, value, pp_whole_percent(value));
        } else {
            *heat = time_cell(map, &line, run);
            pp_chart_set_time(chart, cell, map->format, value);
        }
    }
}

static gboolean
is_worth_a_row(const Heatmap *map, const double *times, guint rank)
{
    /* With --only or --top, the user has said what is worth one. */
    gboolean is_chosen = map->chart->request->top > 0 ||
                         map->comparison->kept_row_count < map->comparison->row_count;

    return rank < map->chart->top &&
           (is_chosen || rank == 0 || pp_heatmap_is_hot(map->comparison, times));
}

static void
add_rest_of_totals(Heatmap *map, const char *name)
{
    double *rest = pp_arena_new0(map->chart->arena, double, map->comparison->run_count);

    for (guint column = 0; column < map->runs->len; column++) {
        guint run = g_array_index(map->runs, guint, column);

        rest[run] = pp_chart_rest_of_total(map->chart, run, map->drawn[run]);
    }
    add_line(map, (Line){ .kind = PP_ROW_REST, .name = name, .values = rest });
}

static const char *
say_rows(const Heatmap *map, guint count)
{
    PpNumeral rows = map->chart->is_export ? pp_compact(count, 0) : pp_count(count, "row");

    return count > 0 && map->has_parts ? pp_arena_copy(map->chart->arena, rows.text, -1) : NULL;
}

static int
compare_in_baseline(gconstpointer a, gconstpointer b, gpointer comparison)
{
    guint baseline = ((const PpComparison *)comparison)->baseline;

    return pp_compare_falling((*(const PpComparedRow *const *)a)->cost[baseline],
                              (*(const PpComparedRow *const *)b)->cost[baseline]);
}

/* The first `count` rows, less those that only runs without a column have. */
static GPtrArray *
rows_to_draw(const Heatmap *map, guint count)
{
    GPtrArray *rows = g_ptr_array_new();

    for (guint i = 0; i < count; i++) {
        double sum = NAN;

        for (guint column = 0; column < map->runs->len; column++) {
            sum =
                pp_sum(sum, map->comparison->rows[i].time[g_array_index(map->runs, guint, column)]);
        }
        if (!isnan(sum) && pp_row_can_be_drawn(map->comparison, &map->comparison->rows[i])) {
            g_ptr_array_add(rows, &map->comparison->rows[i]);
        }
    }
    g_ptr_array_sort_with_data(rows, compare_in_baseline, (gpointer)map->comparison);
    return rows;
}

/* Returns how many rows of the inputs they add up. */
static guint
add_rows_of_kind(Heatmap *map, const GPtrArray *shown, PpComparedKind kind, const char *section)
{
    guint input_rows = 0;

    for (guint i = 0; i < shown->len; i++) {
        const PpComparedRow *row = shown->pdata[i];

        if (row->kind == kind) {
            add_line(map, (Line){ .section = g_steal_pointer(&section),
                                  .name = pp_chart_name_compared_row(map->chart, row),
                                  .full_name = row->name,
                                  .remark = say_rows(map, row->input_rows),
                                  .values = row->cost,
                                  .can_be_best = kind == PP_COMPARED_FUNCTION });

            input_rows += row->input_rows;
        }
    }
    return input_rows;
}

static void
add_functions(Heatmap *map, guint shown)
{
    PpChart *chart = map->chart;
    const PpComparison *comparison = map->comparison;
    gboolean is_terse = chart->frame->is_terse;
    g_autoptr(GPtrArray) sorted = rows_to_draw(map, shown);

    for (guint i = 0; i < sorted->len; i++) {
        map->has_parts |= ((const PpComparedRow *)sorted->pdata[i])->has_parts;
    }

    const char *section =
        map->has_parts && !chart->is_narrow ? "Functions, clones added up" : "Functions";
    guint rows = add_rows_of_kind(map, sorted, PP_COMPARED_RUNTIME_FAMILY,
                                  is_terse ? NULL : "Runtime library calls");
    double *others = pp_arena_new0(chart->arena, double, comparison->run_count);

    rows += add_rows_of_kind(map, sorted, PP_COMPARED_FUNCTION, is_terse ? NULL : section);
    add_rows_of_kind(map, sorted, PP_COMPARED_NOT_SAMPLED, NULL);
    for (guint run = 0; run < comparison->run_count; run++) {
        others[run] = NAN;
        for (guint i = shown; i < comparison->row_count; i++) {
            others[run] = pp_sum(others[run], comparison->rows[i].time[run]);
        }
    }
    const char *name = pp_chart_name_rest(chart, comparison->row_count - sorted->len);

    if (comparison->goes_by_slowest_thread) {
        add_rest_of_totals(map, name);
    } else if (sorted->len < comparison->row_count) {
        add_line(map, (Line){ .kind = PP_ROW_REST,
                              .name = name,
                              .remark = say_rows(map, comparison->input_rows -
                                                          MIN(rows, comparison->input_rows)),
                              .values = others });
    }
    pp_chart_note_which_thread(chart);
    pp_chart_explain(chart, "A function's time leaves out what it calls.");
}

static void
add_loops(Heatmap *map, guint shown)
{
    PpChart *chart = map->chart;
    gboolean shows_vectorization = chart->request->shows_vectorization;

    for (guint i = 0; i < shown; i++) {
        const PpComparedLoop *loop = &map->comparison->loops[i];
        const char *lines = pp_say_lines(chart->arena, loop->lines);

        add_line(map, (Line){ .name = pp_say_name(chart->arena, lines),
                              .full_name = lines,
                              .remark = pp_say_name(chart->arena, loop->function),
                              .values = shows_vectorization ? loop->vectorization_pct : loop->cost,
                              .can_be_best = TRUE });
    }
    if (!shows_vectorization) {
        add_rest_of_totals(map, "All the rest");
        pp_chart_note_which_thread(chart);
    }
    if (shown < map->comparison->loop_count) {
        pp_chart_warn(chart,
                      pp_arena_keep(chart->arena,
                                    pp_say_left_out(map->comparison->loop_count - shown, "loop")));
    }
    pp_chart_explain(chart, "Loops are matched by their source lines, and a compiler may split one "
                            "into several. A loop's time leaves out the loops inside it.");
}

static void
add_legend(const Heatmap *map)
{
    static const char *const bands[] = { "under 70%", "70 to 90%", "90% and over" };
    PpChart *chart = map->chart;
    const PpComparisonWords *words = pp_comparison_words(chart->analysis);

    for (guint i = 0; chart->request->shows_vectorization && i < G_N_ELEMENTS(bands); i++) {
        pp_chart_add_key(chart,
                         (PpKey){ .label = bands[i], .look = vectorization_look(60 + 20 * i) });
    }
    if (!chart->request->shows_vectorization) {
        pp_chart_add_key(
            chart, (PpKey){ .kind = PP_KEY_HEAT,
                            .label = pp_arena_printf(chart->arena, "8× %s", words->more),
                            .look.label = pp_arena_printf(chart->arena, "8× %s", words->less) });
    }
    if (map->has_best) {
        pp_chart_add_key(
            chart,
            (PpKey){
                .label = pp_arena_printf(chart->arena, "%s%s", words->least,
                                         chart->is_narrow ? "" : ", within 2%"),
                .look = { .ink = PP_INK_PAPER, .edge = PP_INK_TEXT, .fill = PP_FILL_OUTLINED } });
    }
    if (map->has_absent) {
        pp_chart_add_key(chart,
                         (PpKey){ .label = chart->is_narrow
                                               ? "not in that profile"
                                               : "not in that profile: inlined, renamed or not run",
                                  .look = absent_look });
    }
    if (map->has_no_ratio) {
        pp_chart_add_key(chart, (PpKey){ .label = "no baseline", .look = no_ratio_look });
    }
}

static void
fill(PpChart *chart)
{
    const PpComparison *comparison = chart->analysis->comparison;
    gboolean of_loops = pp_heatmap_is_of_loops(chart->request);
    double largest = comparison->totals[comparison->worst];
    PpTimeFormat format = pp_time_format(chart->arena, chart->breakdown->run, largest);
    g_autoptr(GArray) runs = pp_chart_choose_runs(
        chart, pp_heat_grid_capacity(chart, pp_time_numeral(format, largest).text));
    Heatmap map = {
        .chart = chart,
        .comparison = comparison,
        .grid = chart->details = pp_arena_new0(chart->arena, PpHeatGrid, 1),
        .runs = runs,
        .format = format,
        .drawn = pp_arena_new0(chart->arena, double, comparison->run_count),
    };
    guint shown = 0;

    while (shown < (of_loops ? comparison->kept_loop_count : comparison->kept_row_count) &&
           is_worth_a_row(&map,
                          of_loops ? comparison->loops[shown].cost : comparison->rows[shown].cost,
                          shown)) {
        shown++;
    }
    map.grid->cells = pp_arena_new0(chart->arena, PpHeatCell, (gsize)(shown + 2) * runs->len);
    map.grid->sections = pp_arena_new0(chart->arena, const char *, shown + 2);
    add_columns(&map);
    if (of_loops) {
        add_loops(&map, shown);
    } else {
        add_functions(&map, shown);
    }
    if (!chart->request->shows_vectorization) {
        add_line(&map, (Line){ .kind = PP_ROW_TOTAL,
                               .name = pp_arena_printf(
                                   chart->arena, "%s, %s",
                                   comparison->totals_are_stated ? "Total" : "Profiled total",
                                   format.unit),
                               .remark = of_loops ? NULL : say_rows(&map, comparison->input_rows),
                               .values = comparison->totals,
                               .can_be_best = TRUE });
    }
    add_legend(&map);
}

const PpFigureKind pp_heatmap_figure = {
    .name = "heatmap",
    .default_top = 20,
    .obstacle = pp_heatmap_obstacle,
    .caption = pp_heatmap_caption,
    .fill = fill,
    .paint = pp_heat_grid_paint,
};
