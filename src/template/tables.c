/* <table> and <column>. A table is worked out column by column, and then put together. */
#include "analyse/nest.h"
#include "figure/subjects.h"
#include "template/evaluation.h"

enum {
    LONGEST_CELL = 120, /* characters on one line; the rest is in its tooltip */
};

typedef struct {
    PpTableColumn heading;
    PpCell *cells;      /* one per shown row */
    PpCell rest, total; /* without text if the column does not add up */
    gboolean has_numbers, has_words;
} Column;

typedef struct PpTableDraft {
    const PpStep *step;
    const PpSelection *selection;
    PpTable *table;
    GArray *columns; /* Column */
    gboolean has_total;
} Draft;

typedef struct {
    const PpStep *step;
    const PpExpression *value, *tooltip;
    unsigned flags; /* PpVariableFlags */
    gboolean wraps;
    gboolean has_values, has_fractions, has_ids;
    gboolean needs_over_two_decimals;
    double largest;
    int decimals;
} Filling;

static PpInk
ink_of(PpTone tone)
{
    if (tone == PP_TONE_PLAIN) {
        return PP_INK_TEXT;
    }
    return tone == PP_TONE_ACCENT ? PP_INK_ACCENT : PP_INK_MUTED;
}

static void
set_text(PpTable *table, const Filling *filling, const char *text, PpCell *cell)
{
    gboolean is_code = (filling->flags & PP_VARIABLE_CODE) != 0;
    g_autofree char *changed = NULL;

    if (!filling->wraps && strchr(text, '\n') != NULL) {
        changed = g_strdelimit(g_strdup(text), "\n", ' ');
    } else if (!filling->wraps && strnlen(text, LONGEST_CELL + 1) > LONGEST_CELL &&
               pp_text_is_clean(text)) {
        changed = pp_text_shorten(text, LONGEST_CELL);
        cell->full = text;
    }
    if (is_code) {
        cell->text = pp_arena_printf(table->arena, PP_CODE("%s"), changed != NULL ? changed : text);
    } else {
        cell->text = changed != NULL ? pp_arena_copy(table->arena, changed, -1) : text;
    }
}

/* A number's text is left for later, when the whole column has set its decimals. */
static void
fill_cell(PpEvaluation *evaluation, Filling *filling, Column *column, PpCell *cell)
{
    const PpStep *step = filling->step;
    PpValue value = filling->value != NULL ? pp_evaluate(evaluation, filling->value) : pp_missing();
    gboolean is_number = value.kind == PP_VALUE_NUMBER || value.kind == PP_VALUE_ID;

    *cell = (PpCell){ .value = is_number ? value.number : NAN };
    if (step->holds_text && (filling->value == NULL || value.kind != PP_VALUE_MISSING)) {
        const char *content = pp_evaluate_content(evaluation, step);

        value = g_str_equal(content, PP_DASH) ? pp_missing() : pp_value_of_words(content);
    }
    if (pp_value_is_blank(value)) {
        cell->text = value.text != NULL ? value.text : pp_get_text(evaluation, step, "missing");
        cell->ink = PP_INK_MUTED;
        return;
    }
    filling->has_values = TRUE;
    filling->has_ids |= value.kind == PP_VALUE_ID;
    filling->has_fractions |= is_number && cell->value != round(cell->value);
    filling->needs_over_two_decimals |= fabs(remainder(cell->value, 0.01)) > 1e-9;
    filling->largest = fmax(filling->largest, fabs(cell->value));
    column->has_numbers |= is_number;
    column->has_words |= !is_number;
    cell->ink = (guint8)ink_of(pp_get_count(evaluation, step, "tone", PP_TONE_PLAIN));
    if (value.kind == PP_VALUE_TEXT || value.kind == PP_VALUE_TRUTH) {
        set_text(evaluation->table->table, filling, pp_value_print(value, NULL), cell);
    }
    if (filling->tooltip != NULL) {
        const char *full = pp_evaluate(evaluation, filling->tooltip).text;

        full = full != NULL && *full != '\0' ? full : cell->full;
        cell->full = full == NULL || pp_text_is_clean(full)
                         ? full
                         : pp_arena_keep(evaluation->data.arena, pp_rich_plain(full));
    }
}

static void
print_number(PpTable *table, const Filling *filling, PpCell *cell)
{
    pp_table_set_number(table, cell, cell->value,
                        filling->has_ids ? pp_compact(cell->value, 0)
                                         : pp_fixed(cell->value, filling->decimals));
}

static void
add_up(PpEvaluation *evaluation, const Filling *filling, Column *column)
{
    const Draft *draft = evaluation->table;
    const PpSelection *selection = draft->selection;

    for (guint i = selection->shown; i < selection->rows->len; i++) {
        PpValue value = pp_evaluate_in_row(evaluation, draft->step, selection, i, filling->value);

        column->rest.value = pp_sum(column->rest.value, value.number);
    }
    column->total.value = column->rest.value;
    for (guint i = 0; i < selection->shown; i++) {
        column->total.value = pp_sum(column->total.value, column->cells[i].value);
    }
    print_number(draft->table, filling, &column->rest);
    print_number(draft->table, filling, &column->total);
}

static int
usual_decimals(const PpEvaluation *evaluation, const Filling *filling)
{
    const PpComparison *comparison = evaluation->data.analysis->comparison;
    const PpBreakdown *breakdown = pp_data_breakdown(&evaluation->data, &evaluation->data.focus);
    /* Whole cycles and samples stay whole, but whole seconds are a coincidence. */
    gboolean is_measure = breakdown->run->unit == NULL &&
                          (filling->flags & (PP_VARIABLE_DECIMALS | PP_VARIABLE_TIME)) != 0;

    if ((!filling->has_fractions && !is_measure) || filling->largest >= 1e5) {
        return 0;
    }

    double total =
        comparison != NULL ? comparison->totals[comparison->worst] : breakdown->listed_time;
    int least = filling->flags & PP_VARIABLE_TIME ? pp_time_decimals(breakdown->run, total) : 2;

    /* A column of small values has more, so that they are not all 0.00. */
    return filling->needs_over_two_decimals ? MAX(pp_amount_decimals(filling->largest / 20), least)
                                            : least;
}

static unsigned
read_flag(PpEvaluation *evaluation, const PpStep *step, const char *name, unsigned flags,
          unsigned flag)
{
    return pp_get_count(evaluation, step, name, (flags & flag) != 0) ? flags | flag : flags & ~flag;
}

static Filling
plan_filling(PpEvaluation *evaluation, const PpStep *step)
{
    Filling filling = {
        .step = step,
        .value = pp_step_expression(step, "value"),
        .tooltip = pp_step_expression(step, "tooltip"),
        .wraps = pp_get_count(evaluation, step, "wrap", FALSE) != 0,
    };

    if (filling.value != NULL && filling.value->xpath == NULL && !step->holds_text) {
        const PpReference *reference = &filling.value->references[0];
        const PpStep *table = evaluation->table->step;

        filling.flags = reference->variable != NULL ? reference->variable->flags : 0;
        /* A function includes its loops, and a value from outside the table is no part of a sum. */
        if (table->source->is_tree || reference->slot != table->row_slot) {
            filling.flags &= ~(unsigned)PP_VARIABLE_ADDS;
        }
    }
    filling.flags = read_flag(evaluation, step, "code", filling.flags, PP_VARIABLE_CODE);
    filling.flags = read_flag(evaluation, step, "sum", filling.flags, PP_VARIABLE_ADDS);
    return filling;
}

static PpTableColumn
read_heading(PpEvaluation *evaluation, const Filling *filling, const Column *column)
{
    const PpStep *step = filling->step;
    const char *label = pp_get_text(evaluation, step, "label");
    const char *unit = pp_get_text(evaluation, step, "unit");
    gboolean is_numeric = column->has_numbers && !column->has_words;
    PpCellsKind kind = filling->wraps ? PP_CELLS_PROSE : PP_CELLS_TEXT;

    if (label == NULL) {
        label = unit != NULL ? unit : "";
    } else if (unit != NULL) {
        label = pp_arena_printf(evaluation->data.arena, "%s, %s", label, unit);
    }
    if (g_strcmp0(pp_get_text(evaluation, step, "align"), "right") == 0 ||
        (is_numeric && !filling->wraps)) {
        kind = PP_CELLS_NUMBER;
    }
    return (PpTableColumn){
        .label = label,
        .kind = pp_get_count(evaluation, step, "bar", FALSE) && is_numeric ? PP_CELLS_BAR : kind,
        .drop_order = pp_get_count(evaluation, step, "drop", 0),
        .is_small = pp_get_count(evaluation, step, "small", FALSE) != 0,
        .is_hidden = pp_get_count(evaluation, step, "hidden", FALSE) != 0,
        .weight = pp_get_number(evaluation, step, "weight", 0),
    };
}

/* Makes each number the sum of those down to it. */
static void
accumulate(Filling *filling, PpCell *cells, guint count)
{
    double sum = NAN;

    for (guint i = 0; i < count; i++) {
        if (cells[i].text == NULL && !isnan(cells[i].value)) {
            cells[i].value = sum = pp_sum(sum, cells[i].value);
        }
    }
    filling->largest = fmax(filling->largest, fabs(sum));
    filling->flags &= ~(unsigned)PP_VARIABLE_ADDS;
}

gboolean
pp_run_column(PpEvaluation *evaluation, const PpStep *step)
{
    const Draft *draft = evaluation->table;
    guint count = draft->selection->shown;

    if (!pp_spend(evaluation, count, step->place)) {
        return FALSE;
    }
    Filling filling = plan_filling(evaluation, step);
    Column column = { .cells = g_new(PpCell, count), .rest.value = NAN, .total.value = NAN };

    for (guint i = 0; i < count; i++) {
        PpOutside outside = pp_enter_row(evaluation, draft->step, draft->selection, i);

        fill_cell(evaluation, &filling, &column, &column.cells[i]);
        pp_leave_row(evaluation, &outside);
    }
    if (!filling.has_values) {
        g_free(column.cells);
        return FALSE;
    }
    if (pp_get_count(evaluation, step, "running", FALSE)) {
        accumulate(&filling, column.cells, count);
    }
    filling.decimals = (int)pp_get_count(evaluation, step, "decimals",
                                         (guint)usual_decimals(evaluation, &filling));
    for (guint i = 0; i < count; i++) {
        if (column.cells[i].text == NULL) {
            print_number(draft->table, &filling, &column.cells[i]);
        }
    }
    if ((filling.flags & PP_VARIABLE_ADDS) && filling.value != NULL && column.has_numbers) {
        add_up(evaluation, &filling, &column);
    }
    column.heading = read_heading(evaluation, &filling, &column);
    g_array_append_val(draft->columns, column);
    return TRUE;
}

static Column *
column_at(const Draft *draft, guint index)
{
    return &g_array_index(draft->columns, Column, index);
}

/* The column that names the rows: the first of words that always shows. PP_NONE without one. */
static guint
naming_column(const Draft *draft)
{
    guint found = PP_NONE;

    for (guint i = draft->columns->len; i-- > 0;) {
        const Column *column = column_at(draft, i);

        if (column->total.text == NULL && !column->heading.is_hidden &&
            (found == PP_NONE || (column->has_words && column->heading.drop_order == 0))) {
            found = i;
        }
    }
    return found;
}

static PpTableRow
describe_row(PpEvaluation *evaluation, const Draft *draft, guint position)
{
    const PpExpression *highlight = pp_step_expression(draft->step, "highlight");
    const PpRow *row = &g_array_index(draft->selection->rows, PpRow, position);
    PpTableRow described = { .kind = PP_ROW_PLAIN };

    if (draft->selection->is_tree && row->loop != PP_NONE) {
        const PpNestNode *node =
            &pp_breakdown_nest(pp_data_breakdown(&evaluation->data, row))->nodes[row->loop];

        described.depth = row->depth;
        described.node = node->first_child != PP_NONE ? PP_NODE_OPEN : PP_NODE_LEAF;
        described.dash = (guint8)pp_link_dashes[node->link];
    } else if (draft->selection->is_tree) {
        described.kind = PP_ROW_HEAD;
    }
    if (highlight != NULL && pp_value_is_true(pp_evaluate_in_row(
                                 evaluation, draft->step, draft->selection, position, highlight))) {
        described.kind = PP_ROW_FOCUS;
    }
    return described;
}

static PpCell
cell_in_row(const Column *column, PpRowKind kind, guint position)
{
    if (kind == PP_ROW_REST) {
        return column->rest;
    }
    return kind == PP_ROW_TOTAL ? column->total : column->cells[position];
}

static PpInk
ink_of_bar(const PpCell *cell, PpRowKind kind)
{
    if (kind == PP_ROW_REST) {
        return PP_INK_NEUTRAL;
    }
    return kind == PP_ROW_FOCUS || cell->ink == PP_INK_ACCENT ? PP_INK_ACCENT : PP_INK_PRIMARY;
}

static void
add_row(const Draft *draft, PpTableRow row, guint position)
{
    PpCell *cells = pp_table_add_row(draft->table, row);

    for (guint i = 0; i < draft->columns->len; i++) {
        const Column *column = column_at(draft, i);

        cells[i] = cell_in_row(column, row.kind, position);
        if (column->heading.kind == PP_CELLS_BAR && row.kind != PP_ROW_TOTAL) {
            PpSegment bar = { .value = cells[i].value, .ink = ink_of_bar(&cells[i], row.kind) };

            pp_table_add_segment(draft->table, &cells[i], bar);
        }
    }
}

static void
add_sums(const Draft *draft, guint naming)
{
    PpTable *table = draft->table;
    guint rest = draft->selection->rows->len - draft->selection->shown;
    gboolean adds_up = FALSE;

    for (guint i = 0; i < draft->columns->len; i++) {
        adds_up |= column_at(draft, i)->total.text != NULL;
    }
    table->left_out = rest;
    if (adds_up && rest > 0 && naming != PP_NONE) {
        column_at(draft, naming)->rest.text = pp_say_others(table->arena, rest, table->noun);
        add_row(draft, (PpTableRow){ .kind = PP_ROW_REST }, 0);
        table->left_out = 0;
    }
    if (adds_up && draft->has_total) {
        if (naming != PP_NONE) {
            column_at(draft, naming)->total.text = "Total";
        }
        add_row(draft, (PpTableRow){ .kind = PP_ROW_TOTAL }, 0);
    }
}

static void
assemble(PpEvaluation *evaluation, const Draft *draft)
{
    PpTable *table = draft->table;
    guint naming = naming_column(draft);
    gboolean has_labels = FALSE;

    for (guint i = 0; i < draft->columns->len; i++) {
        pp_table_add_column(table, column_at(draft, i)->heading);
        has_labels |= *column_at(draft, i)->heading.label != '\0';
    }
    for (guint i = 0; i < draft->selection->shown; i++) {
        add_row(draft, describe_row(evaluation, draft, i), i);
    }
    add_sums(draft, naming);
    table->tree_column = naming != PP_NONE ? naming : 0;
    table->has_header = has_labels;
    table->is_data =
        pp_get_count(evaluation, draft->step, "data", !draft->step->source->is_prose) != 0;
}

static void
column_clear(gpointer column)
{
    g_free(((Column *)column)->cells);
}

gboolean
pp_run_table(PpEvaluation *evaluation, const PpStep *step)
{
    g_auto(PpSelection) selection = pp_select(evaluation, step);

    if (selection.shown == 0) {
        return FALSE;
    }
    const char *noun = pp_get_text(evaluation, step, "noun");
    const char *usual_noun = pp_step_setting(step, "group") != NULL ? "group" : step->source->noun;
    g_autoptr(PpTable) table = pp_table_new(noun != NULL ? noun : usual_noun);
    g_autoptr(GArray) columns = g_array_new(FALSE, FALSE, sizeof(Column));
    Draft draft = {
        .step = step,
        .selection = &selection,
        .table = table,
        .columns = columns,
        .has_total = pp_get_count(evaluation, step, "total", FALSE) != 0,
    };

    g_array_set_clear_func(columns, column_clear);
    evaluation->table = &draft;
    pp_run_steps(evaluation, step->children);
    evaluation->table = NULL;
    if (columns->len == 0 || evaluation->error != NULL) {
        return FALSE;
    }
    assemble(evaluation, &draft);
    pp_add_block(evaluation, step, PP_BLOCK_TABLE)->table = g_steal_pointer(&table);
    return TRUE;
}
