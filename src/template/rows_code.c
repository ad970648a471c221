/* The functions and loops of one run. */
#include "analyse/nest.h"
#include "analyse/wording.h"
#include "template/rows.h"

static const PpGroup *
group_of(const PpData *data, const PpRow *row)
{
    return &pp_data_breakdown(data, row)->groups[row->group];
}

static PpRow
group_row(const PpData *data, guint group)
{
    PpRow row = pp_row_at(group);

    row.run = pp_data_run(data, &data->focus);
    row.group = group;
    row.is_excluded = group >= pp_data_breakdown(data, &row)->kept_group_count;
    return row;
}

static PpRow
symbol_row(const PpData *data, guint function)
{
    PpRow row = group_row(data, pp_data_breakdown(data, &data->focus)->functions[function].group);

    row.function = function;
    return row;
}

static PpRow
loop_row(const PpData *data, guint loop)
{
    const PpRun *run = pp_data_breakdown(data, &data->focus)->run;
    PpRow row = symbol_row(data, pp_run_loop(run, loop)->function);

    row.loop = loop;
    return row;
}

static void
list_functions(const PpData *data, GArray *rows)
{
    guint only = data->focus.group;
    guint end = only != PP_NONE ? only + 1 : pp_data_breakdown(data, &data->focus)->group_count;

    for (guint group = only != PP_NONE ? only : 0; group < end; group++) {
        PpRow row = group_row(data, group);

        g_array_append_val(rows, row);
    }
}

static int
compare_symbols(gconstpointer a, gconstpointer b, gpointer shares)
{
    const PpFunctionShare *first = (PpFunctionShare *)shares + ((const PpRow *)a)->function;
    const PpFunctionShare *second = (PpFunctionShare *)shares + ((const PpRow *)b)->function;
    int order = pp_compare_falling(first->pct, second->pct);

    return order != 0 ? order : pp_compare_falling(first->time, second->time);
}

static void
list_symbols(const PpData *data, GArray *rows)
{
    const PpRow *focus = &data->focus;
    const PpBreakdown *breakdown = pp_data_breakdown(data, focus);
    const PpGroup *group = focus->group != PP_NONE ? group_of(data, focus) : NULL;
    guint count = group != NULL ? group->function_count : breakdown->run->functions->len;

    for (guint i = 0; i < count; i++) {
        PpRow row = symbol_row(data, group != NULL ? group->functions[i] : i);

        if (focus->function == PP_NONE || focus->function == row.function) {
            g_array_append_val(rows, row);
        }
    }
    g_array_sort_with_data(rows, compare_symbols, breakdown->functions);
}

static void
list_loops(const PpData *data, GArray *rows)
{
    const PpRow *focus = &data->focus;
    const PpBreakdown *breakdown = pp_data_breakdown(data, focus);
    const PpGroup *group = focus->group != PP_NONE ? group_of(data, focus) : NULL;
    const guint *loops = group != NULL ? group->loops : breakdown->loops_by_heat;
    guint count = group != NULL ? group->loop_count : breakdown->run->loops->len;

    for (guint i = 0; i < count; i++) {
        PpRow row = loop_row(data, loops[i]);

        if (focus->function == PP_NONE || focus->function == row.function) {
            g_array_append_val(rows, row);
        }
    }
}

static void
add_nest(const PpData *data, const PpNest *nest, guint first, guint16 depth, GArray *rows)
{
    for (guint loop = first; loop != PP_NONE; loop = nest->nodes[loop].next_sibling) {
        PpRow row = loop_row(data, loop);

        row.depth = depth;
        g_array_append_val(rows, row);
        add_nest(data, nest, nest->nodes[loop].first_child, (guint16)(depth + 1), rows);
    }
}

static void
list_tree(const PpData *data, GArray *rows)
{
    const PpNest *nest = pp_breakdown_nest(pp_data_breakdown(data, &data->focus));
    g_autoptr(GArray) symbols = g_array_new(FALSE, FALSE, sizeof(PpRow));

    list_symbols(data, symbols);
    for (guint i = 0; i < symbols->len; i++) {
        const PpRow *symbol = &g_array_index(symbols, PpRow, i);

        g_array_append_vals(rows, symbol, 1);
        add_nest(data, nest, nest->first_loop[symbol->function], 1, rows);
    }
}

enum {
    NAME,
    FUNCTION,
    LABEL,
    MODULE,
    IS_DOUBTFUL,
    IS_FINDING,
    SYMBOLS,
    LOOPS,
};

static PpValue
get_group(const PpData *data, const PpRow *row, int field)
{
    const PpGroup *group = group_of(data, row);
    const PpFinding *finding = pp_analysis_finding(data->analysis, 0);

    switch (field) {
    case LABEL:
        return pp_value_of_text(pp_say_label(data->arena, group));
    case MODULE:
        return pp_value_of_text(group->module);
    case IS_DOUBTFUL:
        return pp_value_of_truth(group->name_is_doubtful);
    case IS_FINDING:
        return pp_value_of_truth(finding->run == row->run && finding->group == row->group);
    case SYMBOLS:
        return pp_value_of_number(group->function_count);
    case LOOPS:
        return pp_value_of_number(group->loop_count);
    default:
        return pp_value_of_text(group->name);
    }
}

static PpValue
get_group_number(const PpData *data, const PpRow *row, int offset)
{
    return pp_value_of_number(G_STRUCT_MEMBER(double, group_of(data, row), offset));
}

static const PpVariable naming_variables[] = {
    { "function", get_group, FUNCTION, PP_VARIABLE_CODE },
    { "label", get_group, LABEL, 0 },
    { "module", get_group, MODULE, PP_VARIABLE_CODE },
    { "is-doubtful", get_group, IS_DOUBTFUL, 0 },
    { "is-finding", get_group, IS_FINDING, 0 },
    { 0 },
};

/* Of a function, from its symbols: calls add up, and a share with callees is known only for one. */
static PpValue
get_group_metric(const PpData *data, const PpRow *row, int metric)
{
    const PpGroup *group = group_of(data, row);
    const PpSheet *sheet = &pp_data_breakdown(data, row)->run->function_values;
    double sum = NAN;

    for (guint i = 0; i < group->function_count; i++) {
        sum = pp_sum(sum, pp_sheet_number(sheet, (PpMetric)metric, group->functions[i]));
    }
    return pp_value_of_number(metric == PP_METRIC_CALLS || group->function_count == 1 ? sum : NAN);
}

static const PpVariable function_variables[] = {
    { "name", get_group, NAME, PP_VARIABLE_CODE },
    { "coverage", get_group_number, offsetof(PpGroup, pct), PP_VARIABLE_AMOUNT },
    { "time", get_group_number, offsetof(PpGroup, time), PP_VARIABLE_TIME | PP_VARIABLE_ADDS },
    { "slowest-time", get_group_number, offsetof(PpGroup, slowest_time), PP_VARIABLE_TIME },
    { "threads", get_group_number, offsetof(PpGroup, threads), 0 },
    { "calls", get_group_metric, PP_METRIC_CALLS, PP_VARIABLE_ADDS },
    { "with-callees", get_group_metric, PP_METRIC_WITH_CALLEES_PCT, PP_VARIABLE_DECIMALS },
    { "symbols", get_group, SYMBOLS, PP_VARIABLE_ADDS },
    { "loops", get_group, LOOPS, PP_VARIABLE_ADDS },
    { 0 },
};

/* The getters below take the row of a loop or of a symbol. */
static PpValue
get_metric(const PpData *data, const PpRow *row, int metric)
{
    const PpRun *run = pp_data_breakdown(data, row)->run;
    const PpSheet *sheet = row->loop != PP_NONE ? &run->loop_values : &run->function_values;
    guint index = row->loop != PP_NONE ? row->loop : row->function;
    const char *text = pp_sheet_text(sheet, (PpMetric)metric, index);

    return text != NULL ? pp_value_of_text(text)
                        : pp_value_of_number(pp_sheet_number(sheet, (PpMetric)metric, index));
}

static PpValue
get_own_share(const PpData *data, const PpRow *row, int is_time)
{
    const PpBreakdown *breakdown = pp_data_breakdown(data, row);

    if (row->loop != PP_NONE) {
        const PpLoopShare *share = &breakdown->loops[row->loop];

        return pp_value_of_number(is_time ? share->time : share->pct);
    }
    const PpFunctionShare *share = &breakdown->functions[row->function];

    return pp_value_of_number(is_time ? share->time : share->pct);
}

static PpValue
get_exclusive(const PpData *data, const PpRow *row, int is_time)
{
    if (row->loop != PP_NONE) {
        return get_own_share(data, row, is_time);
    }
    return get_metric(data, row, is_time ? PP_METRIC_EXCLUSIVE_TIME : PP_METRIC_EXCLUSIVE_PCT);
}

static const PpNestNode *
node_of(const PpData *data, const PpRow *row)
{
    return &pp_breakdown_nest(pp_data_breakdown(data, row))->nodes[row->loop];
}

static PpValue
get_inclusive(const PpData *data, const PpRow *row, int is_time)
{
    if (row->loop == PP_NONE) {
        return get_own_share(data, row, is_time);
    }
    PpValue stated =
        get_metric(data, row, is_time ? PP_METRIC_INCLUSIVE_TIME : PP_METRIC_INCLUSIVE_PCT);

    if (stated.kind == PP_VALUE_NUMBER) {
        return stated;
    }
    return pp_value_of_number(is_time ? node_of(data, row)->inclusive_time
                                      : node_of(data, row)->inclusive_pct);
}

static PpValue
get_slowest(const PpData *data, const PpRow *row, G_GNUC_UNUSED int field)
{
    return get_metric(data, row,
                      row->loop != PP_NONE ? PP_METRIC_SLOWEST_EXCLUSIVE_TIME
                                           : PP_METRIC_SLOWEST_INCLUSIVE_TIME);
}

enum {
    SYMBOL,
    REGION,
    LOCATION,
    SOURCE_FILE,
    FIRST_LINE,
    LAST_LINE,
};

static PpValue
get_place(const PpData *data, const PpRow *row, int field)
{
    const PpBreakdown *breakdown = pp_data_breakdown(data, row);
    const PpFunction *function = pp_run_function(breakdown->run, row->function);
    PpLines lines =
        row->loop != PP_NONE ? pp_run_loop(breakdown->run, row->loop)->lines : function->lines;

    switch (field) {
    case SYMBOL:
        return pp_value_of_text(function->name);
    case REGION:
        return pp_value_of_text(breakdown->functions[row->function].region);
    case LOCATION:
        return pp_value_of_text(pp_say_lines(data->arena, lines));
    case SOURCE_FILE:
        return pp_value_of_text(lines.file);
    default:
        if (lines.first_line == 0) {
            return pp_missing();
        }
        return pp_value_of_id(field == FIRST_LINE ? lines.first_line
                                                  : MAX(lines.first_line, lines.last_line));
    }
}

static const PpVariable measured_variables[] = {
    { "symbol", get_place, SYMBOL, PP_VARIABLE_CODE },
    { "region", get_place, REGION, PP_VARIABLE_CODE },
    { "location", get_place, LOCATION, PP_VARIABLE_CODE },
    { "file", get_place, SOURCE_FILE, PP_VARIABLE_CODE },
    { "first-line", get_place, FIRST_LINE, 0 },
    { "last-line", get_place, LAST_LINE, 0 },
    { "coverage", get_own_share, FALSE, PP_VARIABLE_AMOUNT },
    { "time", get_own_share, TRUE, PP_VARIABLE_TIME | PP_VARIABLE_ADDS },
    { "exclusive", get_exclusive, FALSE, PP_VARIABLE_AMOUNT },
    { "exclusive-time", get_exclusive, TRUE, PP_VARIABLE_TIME | PP_VARIABLE_ADDS },
    { "inclusive", get_inclusive, FALSE, PP_VARIABLE_DECIMALS },
    { "inclusive-time", get_inclusive, TRUE, PP_VARIABLE_TIME },
    { "slowest-time", get_slowest, 0, PP_VARIABLE_TIME },
    { "threads", get_metric, PP_METRIC_THREADS, 0 },
    { "deviation", get_metric, PP_METRIC_DEVIATION_PCT, PP_VARIABLE_DECIMALS },
    { "gflops", get_metric, PP_METRIC_GFLOPS, PP_VARIABLE_DECIMALS },
    { 0 },
};

static const PpVariable symbol_variables[] = {
    { "name", get_group, NAME, PP_VARIABLE_CODE },
    { "with-callees", get_metric, PP_METRIC_WITH_CALLEES_PCT, PP_VARIABLE_DECIMALS },
    { "calls", get_metric, PP_METRIC_CALLS, PP_VARIABLE_ADDS },
    { "categories", get_metric, PP_METRIC_CATEGORIES, 0 },
    { "options", get_metric, PP_METRIC_COMPILE_OPTIONS, PP_VARIABLE_CODE },
    { 0 },
};

enum {
    ID,
    LEVEL,
    PARENT,
    LINK,
};

static PpValue
get_loop(const PpData *data, const PpRow *row, int field)
{
    if (row->loop == PP_NONE) {
        return pp_missing();
    }
    const PpRun *run = pp_data_breakdown(data, row)->run;
    const PpLoop *loop = pp_run_loop(run, row->loop);

    if (field == ID) {
        return pp_value_of_id(loop->id);
    }
    if (field == LEVEL) {
        return pp_value_of_text(pp_level_name(
            loop->level != PP_LEVEL_UNKNOWN ? loop->level : node_of(data, row)->level));
    }
    const PpNestNode *node = node_of(data, row);

    if (field == LINK) {
        return pp_value_of_text(pp_link_name(node->link));
    }
    return node->parent != PP_NONE && node->link != PP_LINK_UNPLACED
               ? pp_value_of_id(pp_run_loop(run, node->parent)->id)
               : pp_missing();
}

static const PpVariable loop_variables[] = {
    { "id", get_loop, ID, 0 },
    { "level", get_loop, LEVEL, 0 },
    { "parent", get_loop, PARENT, 0 },
    { "link", get_loop, LINK, 0 },
    { "vectorization", get_metric, PP_METRIC_VECTORIZATION_PCT, PP_VARIABLE_DECIMALS },
    { "vector-length", get_metric, PP_METRIC_VECTOR_LENGTH_PCT, PP_VARIABLE_DECIMALS },
    { "speedup-no-scalar", get_metric, PP_METRIC_SPEEDUP_NO_SCALAR_INTEGER, PP_VARIABLE_DECIMALS },
    { "speedup-fp-vectorized", get_metric, PP_METRIC_SPEEDUP_FP_VECTORIZED, PP_VARIABLE_DECIMALS },
    { "speedup-vectorized", get_metric, PP_METRIC_SPEEDUP_FULLY_VECTORIZED, PP_VARIABLE_DECIMALS },
    { "speedup-balanced", get_metric, PP_METRIC_SPEEDUP_BALANCED, PP_VARIABLE_DECIMALS },
    { "stride-0", get_metric, PP_METRIC_STRIDE_0, 0 },
    { "stride-1", get_metric, PP_METRIC_STRIDE_1, 0 },
    { "stride-n", get_metric, PP_METRIC_STRIDE_N, 0 },
    { "stride-unknown", get_metric, PP_METRIC_STRIDE_UNKNOWN, 0 },
    { "stride-indirect", get_metric, PP_METRIC_STRIDE_INDIRECT, 0 },
    { "array-access", get_metric, PP_METRIC_ARRAY_ACCESS_PCT, PP_VARIABLE_DECIMALS },
    { 0 },
};

static PpValue
get_tree_name(const PpData *data, const PpRow *row, G_GNUC_UNUSED int field)
{
    if (row->loop == PP_NONE) {
        return get_group(data, row, LABEL);
    }
    const PpLoop *loop = pp_run_loop(pp_data_breakdown(data, row)->run, row->loop);

    return pp_value_of_text(pp_arena_printf(data->arena, "Loop %d", loop->id));
}

static PpValue
get_depth(G_GNUC_UNUSED const PpData *data, const PpRow *row, G_GNUC_UNUSED int field)
{
    return pp_value_of_number(row->depth);
}

static PpValue
get_nest_location(const PpData *data, const PpRow *row, G_GNUC_UNUSED int field)
{
    PpRow top = *row;

    if (row->loop == PP_NONE) {
        top.loop = pp_breakdown_nest(pp_data_breakdown(data, row))->first_loop[row->function];
    }
    return get_place(data, &top, LOCATION);
}

static const PpVariable tree_variables[] = {
    { "nest-location", get_nest_location, 0, PP_VARIABLE_CODE },
    { "name", get_tree_name, 0, 0 },
    { "depth", get_depth, 0, 0 },
    { 0 },
};

const PpRowSource pp_functions_source = {
    .name = "functions",
    .noun = "function",
    .list = list_functions,
    .variables = { naming_variables, function_variables },
};

const PpRowSource pp_symbols_source = {
    .name = "symbols",
    .noun = "symbol",
    .list = list_symbols,
    .variables = { naming_variables, measured_variables, symbol_variables },
};

const PpRowSource pp_loops_source = {
    .name = "loops",
    .noun = "loop",
    .list = list_loops,
    .variables = { naming_variables, measured_variables, loop_variables },
};

const PpRowSource pp_tree_source = {
    .name = "tree",
    .noun = "row",
    .list = list_tree,
    .variables = { naming_variables, measured_variables, loop_variables, tree_variables },
    .is_tree = TRUE,
};
