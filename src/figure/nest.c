/* The loop nests of the hottest functions; or, of chosen functions, every region and loop. */
#include <stdlib.h>

#include "analyse/nest.h"
#include "figure/nest_caption.h"
#include "figure/subjects.h"

enum {
    FUNCTIONS_IN_OVERVIEW = 5,
    MOST_LOOPS_IN_OVERVIEW = 7,
    MOST_IDS_LISTED = 4,
    MOST_BLOCKS = 40,
};

static const PpSegment own_look = { .ink = PP_INK_PRIMARY_DEEP };
static const PpSegment nested_look = { .ink = PP_INK_PRIMARY_PALE,
                                       .edge = PP_INK_PRIMARY,
                                       .fill = PP_FILL_OUTLINED };

typedef struct {
    PpChart *chart;
    const PpBreakdown *breakdown;
    const PpNest *nest;
    gboolean is_full;
    PpTimeFormat format;
    /* A loop or region is drawn if its share reaches the cutoff, while the budget lasts. */
    double cutoff;
    guint ties_allowed;
    gboolean uses_dash[PP_DASH_DOTTED + 1];
    guint name, place, bar, own, total, time; /* columns */
} Diagram;

/* Loops or regions that share one row. */
typedef struct {
    guint count;
    double pct, time;
    int ids[MOST_IDS_LISTED];
} Fold;

static int
compare_shares(gconstpointer a, gconstpointer b)
{
    return pp_compare_falling(*(const double *)a, *(const double *)b);
}

/* Sets the cutoff so that at most `budget` of the shares reach it. */
static void
set_budget(Diagram *diagram, GArray *shares, guint budget)
{
    const double *sorted = (const double *)shares->data;

    g_array_sort(shares, compare_shares);
    diagram->cutoff = diagram->is_full && shares->len <= budget ? -1 : 0.005;
    diagram->ties_allowed = budget;
    if (budget == 0) {
        diagram->cutoff = INFINITY;
    } else if (shares->len > budget && sorted[budget - 1] >= diagram->cutoff) {
        diagram->cutoff = sorted[budget - 1];
        for (guint i = 0; sorted[i] > diagram->cutoff; i++) {
            diagram->ties_allowed--;
        }
    }
}

static gboolean
admit(Diagram *diagram, double pct)
{
    pct = pp_or(pct, 0);
    if (pct == diagram->cutoff && diagram->ties_allowed > 0) {
        diagram->ties_allowed--;
        return TRUE;
    }
    return pct > diagram->cutoff;
}

/* Of one of its regions, or of all if that is PP_NONE. */
static void
collect_shares(const Diagram *diagram, const PpGroup *group, guint function, GArray *shares)
{
    for (guint i = 0; i < group->loop_count; i++) {
        guint loop = group->loops[i];

        if (function == PP_NONE ||
            pp_run_loop(diagram->breakdown->run, loop)->function == function) {
            g_array_append_val(shares, diagram->nest->nodes[loop].inclusive_pct);
        }
    }
}

static PpCell *
add_row(Diagram *diagram, PpTableRow row, double pct, double time)
{
    PpChart *chart = diagram->chart;
    PpCell *cells = pp_table_add_row(chart->table, row);

    diagram->uses_dash[row.dash] = TRUE;
    cells[diagram->bar].value = pct;
    cells[diagram->place].ink = PP_INK_MUTED;
    pp_table_set_number(chart->table, &cells[diagram->total], pct, pp_fixed(pct, 2));
    pp_chart_set_time(chart, &cells[diagram->time], diagram->format, time);
    return cells;
}

static void
add_segment(const Diagram *diagram, PpCell *cells, PpSegment look, double pct)
{
    look.value = pct;
    if (pct >= 0.005) {
        pp_table_add_segment(diagram->chart->table, &cells[diagram->bar], look);
    }
}

static void
add_loop(Diagram *diagram, guint loop, guint depth)
{
    PpChart *chart = diagram->chart;
    const PpNestNode *node = &diagram->nest->nodes[loop];
    double own = diagram->breakdown->loops[loop].pct;
    gboolean is_leaf = node->first_child == PP_NONE && node->level != PP_LEVEL_OUTERMOST &&
                       node->level != PP_LEVEL_IN_BETWEEN;
    PpTableRow row = { .node = is_leaf ? PP_NODE_LEAF : PP_NODE_OPEN,
                       .dash = (guint8)pp_link_dashes[node->link],
                       .depth = (guint16)depth };
    PpCell *cells = add_row(diagram, row, node->inclusive_pct, node->inclusive_time);
    gboolean does_the_work = own >= 0.005 && own >= node->inclusive_pct / 2;

    cells[diagram->name].text =
        pp_arena_printf(chart->arena, does_the_work ? PP_STRONG("Loop %d") : "Loop %d",
                        pp_run_loop(diagram->breakdown->run, loop)->id);
    pp_chart_locate_loop(chart, &cells[diagram->place], loop);
    add_segment(diagram, cells, own_look, own);
    add_segment(diagram, cells, nested_look, node->inclusive_pct - own);
    cells[diagram->own] = (PpCell){
        .text = pp_arena_printf(chart->arena, does_the_work ? PP_STRONG("%s") : "%s",
                                pp_fixed(own, 2).text),
        .value = own,
        .ink = does_the_work ? PP_INK_PRIMARY_DEEP : PP_INK_MUTED,
    };
}

static void
count_subtree(const Diagram *diagram, guint loop, Fold *fold)
{
    if (fold->count < MOST_IDS_LISTED) {
        fold->ids[fold->count] = pp_run_loop(diagram->breakdown->run, loop)->id;
    }
    fold->count++;
    for (guint child = diagram->nest->nodes[loop].first_child; child != PP_NONE;
         child = diagram->nest->nodes[child].next_sibling) {
        count_subtree(diagram, child, fold);
    }
}

static int
compare_ids(const void *a, const void *b)
{
    return (*(const int *)a > *(const int *)b) - (*(const int *)a < *(const int *)b);
}

static void
add_fold(Diagram *diagram, Fold *fold, PpTableRow row, const char *noun)
{
    PpChart *chart = diagram->chart;
    gboolean is_idle = fold->pct < 0.005;
    g_autoptr(GString) label = g_string_new(NULL);

    if (fold->count == 0) {
        return;
    }
    g_string_printf(label, is_idle ? "%s %s%s at 0.00%%" : "%s more %s%s",
                    pp_fixed(fold->count, 0).text, noun, fold->count == 1 ? "" : "s");
    qsort(fold->ids, MIN(fold->count, MOST_IDS_LISTED), sizeof *fold->ids, compare_ids);
    for (guint i = 0; g_str_equal(noun, "loop") && !chart->is_narrow &&
                      fold->count <= MOST_IDS_LISTED && i < fold->count;
         i++) {
        g_string_append_printf(label, "%s%d%s", i == 0 ? " (" : ", ", fold->ids[i],
                               i + 1 == fold->count ? ")" : "");
    }
    row.node = PP_NODE_FOLDED;

    PpCell *cells = add_row(diagram, row, fold->pct, fold->time);

    cells[diagram->name].text = pp_arena_copy(chart->arena, label->str, -1);
    cells[diagram->name].ink = cells[diagram->total].ink = cells[diagram->time].ink = PP_INK_MUTED;
    if (is_idle && !(fold->time >= 0.005)) {
        cells[diagram->total].text = cells[diagram->time].text = NULL;
    }
    add_segment(diagram, cells, (PpSegment){ .ink = PP_INK_NEUTRAL_PALE }, fold->pct);
}

static void
add_siblings(Diagram *diagram, guint first, guint depth)
{
    Fold folds[PP_DASH_DOTTED + 1] = { { .pct = NAN, .time = NAN },
                                       { .pct = NAN, .time = NAN },
                                       { .pct = NAN, .time = NAN } };

    for (guint loop = first; loop != PP_NONE; loop = diagram->nest->nodes[loop].next_sibling) {
        const PpNestNode *node = &diagram->nest->nodes[loop];
        Fold *fold = &folds[pp_link_dashes[node->link]];

        if (admit(diagram, node->inclusive_pct)) {
            add_loop(diagram, loop, depth);
            add_siblings(diagram, node->first_child, depth + 1);
        } else {
            fold->pct = pp_sum(fold->pct, node->inclusive_pct);
            fold->time = pp_sum(fold->time, node->inclusive_time);
            count_subtree(diagram, loop, fold);
        }
    }
    for (guint dash = 0; dash < G_N_ELEMENTS(folds); dash++) {
        /* A slide has no row to spare for loops that take no time; they are counted under it. */
        if (diagram->chart->frame->is_terse && folds[dash].count > 0 && folds[dash].pct < 0.005) {
            diagram->chart->table->left_out += folds[dash].count;
        } else {
            add_fold(diagram, &folds[dash],
                     (PpTableRow){ .dash = (guint8)dash, .depth = (guint16)depth }, "loop");
        }
    }
}

static guint
hottest_region_with_loops(const Diagram *diagram, const PpGroup *group)
{
    guint rank = 0;

    while (diagram->nest->first_loop[group->functions[rank]] == PP_NONE) {
        rank++;
    }
    return group->functions[rank];
}

/* Its bar has a block for each region, and the one whose nest is drawn stands out. */
static void
add_head(Diagram *diagram, guint index, guint drawn_function)
{
    PpChart *chart = diagram->chart;
    const PpGroup *group = &diagram->breakdown->groups[index];
    PpCell *cells = add_row(diagram, (PpTableRow){ .kind = PP_ROW_HEAD }, group->pct, group->time);
    double left = group->pct;

    pp_chart_name_group(chart, &cells[diagram->name], index);
    for (guint i = 0; i < MIN(group->function_count, MOST_BLOCKS); i++) {
        guint function = group->functions[i];
        gboolean is_drawn = drawn_function == PP_NONE || function == drawn_function;

        add_segment(diagram, cells,
                    (PpSegment){ .ink = is_drawn ? PP_INK_NEUTRAL_DEEP : PP_INK_NEUTRAL,
                                 .is_parted = TRUE },
                    diagram->breakdown->functions[function].pct);
        left -= pp_or(diagram->breakdown->functions[function].pct, 0);
    }
    add_segment(diagram, cells, (PpSegment){ .ink = PP_INK_NEUTRAL, .is_parted = TRUE }, left);
    if (group->function_count == 1) {
        return;
    }

    const char *below =
        drawn_function == group->functions[0] ? ", the hottest below" : ", one below";

    cells[diagram->place].text =
        pp_arena_printf(chart->arena, "%s%s", pp_count(group->function_count, "region").text,
                        drawn_function != PP_NONE ? below : "");
    if (drawn_function != PP_NONE && chart->is_narrow && !chart->frame->is_terse) {
        pp_chart_warn(chart,
                      "A block is a region of a function; loops are shown for the marked one.");
    }
}

static void
add_regions(Diagram *diagram, const PpGroup *group)
{
    PpChart *chart = diagram->chart;
    PpTableRow row = { .depth = 1 };
    Fold fold = { .pct = NAN, .time = NAN };

    for (guint i = 0; i < group->function_count; i++) {
        const PpFunctionShare *share = &diagram->breakdown->functions[group->functions[i]];

        if (!admit(diagram, share->pct)) {
            fold = (Fold){ .count = fold.count + 1,
                           .pct = pp_sum(fold.pct, share->pct),
                           .time = pp_sum(fold.time, share->time) };
            continue;
        }
        PpCell *cells = add_row(diagram, row, share->pct, share->time);

        cells[diagram->name].text = pp_arena_printf(chart->arena, "Region %u", i + 1);
        cells[diagram->place].text =
            share->region != NULL ? pp_say_name(chart->arena, share->region) : "";
        add_segment(diagram, cells, (PpSegment){ .ink = PP_INK_NEUTRAL_DEEP }, share->pct);
        add_siblings(diagram, diagram->nest->first_loop[group->functions[i]], 2);
    }
    add_fold(diagram, &fold, row, "region");
}

static void
add_in_full(Diagram *diagram, const GArray *groups)
{
    g_autoptr(GArray) shares = g_array_new(FALSE, FALSE, sizeof(double));

    for (guint i = 0; i < groups->len; i++) {
        const PpGroup *group = &diagram->breakdown->groups[g_array_index(groups, guint, i)];

        collect_shares(diagram, group, PP_NONE, shares);
        for (guint j = 0; group->function_count > 1 && j < group->function_count; j++) {
            g_array_append_val(shares, diagram->breakdown->functions[group->functions[j]].pct);
        }
    }
    set_budget(diagram, shares, diagram->chart->top);
    for (guint i = 0; i < groups->len; i++) {
        const PpGroup *group = &diagram->breakdown->groups[g_array_index(groups, guint, i)];

        add_head(diagram, g_array_index(groups, guint, i), PP_NONE);
        if (group->function_count > 1) {
            add_regions(diagram, group);
        } else {
            add_siblings(diagram, diagram->nest->first_loop[group->functions[0]], 1);
        }
    }
}

static void
add_overview(Diagram *diagram, const GArray *groups, guint loops_each)
{
    for (guint i = 0; i < groups->len; i++) {
        guint index = g_array_index(groups, guint, i);
        const PpGroup *group = &diagram->breakdown->groups[index];
        guint function = hottest_region_with_loops(diagram, group);
        g_autoptr(GArray) shares = g_array_new(FALSE, FALSE, sizeof(double));

        collect_shares(diagram, group, function, shares);
        set_budget(diagram, shares, loops_each);
        add_head(diagram, index, function);
        add_siblings(diagram, diagram->nest->first_loop[function], 1);
    }
}

static void
add_totals(Diagram *diagram, const GArray *groups)
{
    PpChart *chart = diagram->chart;
    const PpBreakdown *breakdown = diagram->breakdown;
    guint others = breakdown->group_count - groups->len;
    double pct = breakdown->listed_pct;
    double time = breakdown->listed_time;

    for (guint i = 0; i < groups->len; i++) {
        pct -= pp_or(breakdown->groups[g_array_index(groups, guint, i)].pct, 0);
        time -= pp_or(breakdown->groups[g_array_index(groups, guint, i)].time, 0);
    }
    if (others > 0) {
        PpCell *cells = add_row(diagram, (PpTableRow){ .kind = PP_ROW_REST }, pct, time);

        cells[diagram->name].text = pp_chart_say_others(chart, others, "function", NAN);
        add_segment(diagram, cells, (PpSegment){ .ink = PP_INK_NEUTRAL_PALE }, pct);
    }
    if (breakdown->unlisted_pct >= 0.005) {
        PpCell *cells = add_row(diagram, (PpTableRow){ .kind = PP_ROW_REST },
                                breakdown->unlisted_pct, breakdown->unlisted_time);

        cells[diagram->name].text = pp_say_unlisted(breakdown);
        add_segment(diagram, cells, (PpSegment){ .ink = PP_INK_NEUTRAL, .fill = PP_FILL_HATCHED },
                    breakdown->unlisted_pct);
    }
}

static void
add_columns(Diagram *diagram)
{
    PpChart *chart = diagram->chart;
    const char *bar_label = pp_arena_printf(chart->arena, "Coverage, %% of %s",
                                            pp_say_base(chart->arena, diagram->breakdown));
    const char *time_label =
        pp_arena_printf(chart->arena, "Total," PP_NBSP "%s", diagram->format.unit);

    diagram->name =
        pp_table_add_column(chart->table, (PpTableColumn){ .label = "Function and loop" });
    diagram->place = pp_table_add_column(
        chart->table,
        (PpTableColumn){ .label = "Source lines", .is_small = TRUE, .drop_order = 1 });
    if (!chart->is_export) {
        diagram->bar = pp_table_add_column(
            chart->table, (PpTableColumn){ .label = chart->is_narrow ? "Coverage" : bar_label,
                                           .kind = PP_CELLS_BAR });
    }
    diagram->own = pp_chart_add_secondary_column(
        chart,
        (PpTableColumn){ .label = "Own," PP_NBSP "%", .kind = PP_CELLS_NUMBER, .drop_order = 2 });
    diagram->total = pp_table_add_column(
        chart->table, (PpTableColumn){ .label = "Total," PP_NBSP "%", .kind = PP_CELLS_NUMBER });
    /* In an export the bar would only repeat the total. */
    diagram->bar = chart->is_export ? diagram->total : diagram->bar;
    diagram->time = pp_chart_add_secondary_column(
        chart, (PpTableColumn){ .label = time_label,
                                .kind = PP_CELLS_NUMBER,
                                .drop_order = 3,
                                .is_hidden = isnan(diagram->breakdown->listed_time) });
}

static void
add_legend(const Diagram *diagram)
{
    static const char *const link_names[] = { "certain", "likely", "unplaced" };
    PpChart *chart = diagram->chart;
    gboolean has_doubt = diagram->uses_dash[PP_DASH_DASHED] || diagram->uses_dash[PP_DASH_DOTTED];

    pp_chart_add_key(chart, (PpKey){ .kind = PP_KEY_TITLE, .label = "Time" });
    pp_chart_add_key(chart, (PpKey){ .label = "in the loop itself", .look = own_look });
    pp_chart_add_key(chart, (PpKey){ .label = "in nested loops", .look = nested_look });
    if (has_doubt) {
        pp_chart_add_key(chart, (PpKey){ .kind = PP_KEY_TITLE, .label = "Nesting" });
    }
    for (PpDash dash = 0; has_doubt && dash <= PP_DASH_DOTTED; dash++) {
        if (diagram->uses_dash[dash]) {
            pp_chart_add_key(chart, (PpKey){ .kind = PP_KEY_LINE,
                                             .label = link_names[dash],
                                             .look.ink = PP_INK_RULE,
                                             .dash = dash });
        }
    }
    if (diagram->nest->link_counts[PP_LINK_STATED] < diagram->breakdown->run->loops->len) {
        pp_chart_explain(chart, "The input does not state the nesting: it is rebuilt from the "
                                "rows, their source lines and sums of time.");
    }
    if (diagram->uses_dash[PP_DASH_DOTTED]) {
        pp_chart_explain(chart,
                         "An unplaced loop fits several parents, or one that is not listed.");
    }
    if (diagram->breakdown->run->resolution > 0) {
        pp_chart_explain(chart, "Values are rounded in the input, so children can differ from "
                                "their parent in the last digit.");
    }
}

static void
fill(PpChart *chart)
{
    const PpBreakdown *breakdown = chart->breakdown;
    g_autoptr(GArray) groups = g_array_new(FALSE, FALSE, sizeof(guint));
    Diagram diagram = {
        .chart = chart,
        .breakdown = breakdown,
        .nest = pp_breakdown_nest(breakdown),
        .is_full = pp_nest_is_full(chart->request),
        .format = pp_time_format(chart->arena, breakdown->run, breakdown->listed_time),
    };
    /* `top` is a number of loops, unless the user chose a number of functions and there is room. */
    gboolean counts_functions = chart->request->top > 0 && !chart->frame->is_terse;
    guint most_groups = chart->top;

    if (!diagram.is_full && !counts_functions) {
        most_groups = CLAMP(chart->top / 4, 1, FUNCTIONS_IN_OVERVIEW);
    }
    for (guint i = 0; i < breakdown->kept_group_count && groups->len < most_groups; i++) {
        if (pp_nest_is_candidate(chart->request, i) &&
            (diagram.is_full || groups->len == 0 || breakdown->groups[i].pct >= 0.005)) {
            g_array_append_val(groups, i);
        }
    }
    chart->table->noun = "idle loop";
    add_columns(&diagram);
    if (diagram.is_full) {
        add_in_full(&diagram, groups);
    } else {
        add_overview(&diagram, groups,
                     MIN(chart->top + (counts_functions ? 2U : 0U), MOST_LOOPS_IN_OVERVIEW));
    }
    add_totals(&diagram, groups);
    add_legend(&diagram);
    pp_chart_scale_to_rows(chart, diagram.bar);
}

const PpFigureKind pp_nest_figure = {
    .name = "nest",
    .default_top = 2000,
    .obstacle = pp_nest_obstacle,
    .caption = pp_nest_caption,
    .fill = fill,
};
