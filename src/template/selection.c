/* Chooses rows: where, then group, then sort, then top. */
#include "template/evaluation.h"

static PpRow *
row_at(const PpSelection *selection, guint position)
{
    return &g_array_index(selection->rows, PpRow, position);
}

PpOutside
pp_enter_row(PpEvaluation *evaluation, const PpStep *step, const PpSelection *selection,
             guint position)
{
    PpOutside outside = { .focus = evaluation->data.focus, .repeating = evaluation->repeating };

    evaluation->slots[step->row_slot] = (PpSlot){
        .row = row_at(selection, position),
        .position = position,
        .selection = selection,
    };
    evaluation->repeating = step;
    pp_data_focus(&evaluation->data, row_at(selection, position));
    return outside;
}

void
pp_leave_row(PpEvaluation *evaluation, const PpOutside *outside)
{
    evaluation->data.focus = outside->focus;
    evaluation->repeating = outside->repeating;
}

PpValue
pp_evaluate_in_row(PpEvaluation *evaluation, const PpStep *step, const PpSelection *selection,
                   guint position, const PpExpression *expression)
{
    PpOutside outside = pp_enter_row(evaluation, step, selection, position);
    PpValue value = pp_evaluate(evaluation, expression);

    pp_leave_row(evaluation, &outside);
    return value;
}

/* Inside a group, the same source lists the group's members. */
static void
list_rows(PpEvaluation *evaluation, const PpStep *step, GArray *rows)
{
    const PpStep *outer = evaluation->repeating;
    const PpMembers *members = outer != NULL && outer->source == step->source
                                   ? evaluation->slots[outer->row_slot].row->members
                                   : NULL;

    if (members != NULL) {
        g_array_append_vals(rows, members->rows, members->count);
    } else {
        step->source->list(&evaluation->data, rows);
    }
}

/* In a tree, the rows above one that matches stay too. Going backwards finds them in one pass. */
static void
filter(PpEvaluation *evaluation, const PpStep *step, PpSelection *selection,
       const PpExpression *where)
{
    guint kept_from = selection->rows->len;
    guint depth_below = 0;

    for (guint i = selection->rows->len; i-- > 0;) {
        PpRow row = *row_at(selection, i);

        if ((selection->is_tree && row.depth < depth_below) ||
            pp_value_is_true(pp_evaluate_in_row(evaluation, step, selection, i, where))) {
            depth_below = row.depth;
            *row_at(selection, --kept_from) = row;
        }
    }
    g_array_remove_range(selection->rows, 0, kept_from);
}

typedef struct {
    PpValue key;
    guint position;
    gboolean is_excluded;
} Keyed;

typedef enum {
    ASCENDING,
    DESCENDING,
    NATURAL, /* large numbers first, and texts from A to Z */
} Order;

static int
compare_keyed(gconstpointer first, gconstpointer second, gpointer order)
{
    const Keyed *a = first;
    const Keyed *b = second;
    gboolean has_missing = a->key.kind == PP_VALUE_MISSING || b->key.kind == PP_VALUE_MISSING;
    gboolean has_text = a->key.text != NULL || b->key.text != NULL;
    gboolean is_reversed =
        !has_missing && (*(Order *)order == NATURAL ? !has_text : *(Order *)order == DESCENDING);

    if (a->is_excluded != b->is_excluded) {
        return a->is_excluded - b->is_excluded;
    }
    return is_reversed ? pp_value_compare(b->key, a->key) : pp_value_compare(a->key, b->key);
}

/* Sorts the rows stably, with the excluded ones last, and returns their keys in the new order. */
static GArray *
sort_rows(PpEvaluation *evaluation, const PpStep *step, PpSelection *selection,
          const PpExpression *key, Order order)
{
    guint count = selection->rows->len;
    GArray *keys = g_array_sized_new(FALSE, FALSE, sizeof(Keyed), count);
    GArray *sorted = g_array_sized_new(FALSE, FALSE, sizeof(PpRow), count);

    for (guint i = 0; i < count; i++) {
        Keyed keyed = {
            .key = key != NULL ? pp_evaluate_in_row(evaluation, step, selection, i, key)
                               : pp_missing(),
            .position = i,
            .is_excluded = row_at(selection, i)->is_excluded,
        };

        g_array_append_val(keys, keyed);
    }
    g_array_sort_with_data(keys, compare_keyed, &order);
    for (guint i = 0; i < count; i++) {
        g_array_append_vals(sorted, row_at(selection, g_array_index(keys, Keyed, i).position), 1);
    }
    g_array_unref(selection->rows);
    selection->rows = sorted;
    return keys;
}

/* A group is about whatever all its members are about. */
static PpRow
merge_rows(const PpMembers *members)
{
    PpRow row = members->rows[0];

    for (guint i = 1; i < members->count; i++) {
        const PpRow *other = &members->rows[i];

        row.input = row.input == other->input ? row.input : PP_NONE;
        row.run = row.run == other->run ? row.run : PP_NONE;
        row.group = row.group == other->group && row.run != PP_NONE ? row.group : PP_NONE;
        row.function = row.function == other->function ? row.function : PP_NONE;
        row.loop = row.input_row = PP_NONE;
    }
    row.members = members;
    return row;
}

static int
compare_indices(gconstpointer a, gconstpointer b)
{
    guint first = ((const PpRow *)a)->index;
    guint second = ((const PpRow *)b)->index;

    return (first > second) - (first < second);
}

/* Groups stand in the order of their first members. */
static void
group_rows(PpEvaluation *evaluation, const PpStep *step, PpSelection *selection,
           const PpExpression *key)
{
    Order order = ASCENDING;
    g_autoptr(GArray) sorted_keys = sort_rows(evaluation, step, selection, key, order);
    const Keyed *keys = (const Keyed *)(void *)sorted_keys->data;
    guint count = sorted_keys->len;

    selection->arena = pp_arena_new();

    const PpRow *rows = pp_arena_keep(selection->arena, g_array_steal(selection->rows, NULL));

    for (guint first = 0, end = 0; first < count; first = end) {
        while (end < count && compare_keyed(&keys[first], &keys[end], &order) == 0) {
            end++;
        }
        PpMembers *members = pp_arena_new0(selection->arena, PpMembers, 1);

        *members =
            (PpMembers){ .key = keys[first].key, .rows = rows + first, .count = end - first };

        PpRow row = merge_rows(members);

        row.index = keys[first].position;
        g_array_append_val(selection->rows, row);
    }
    g_array_sort(selection->rows, compare_indices);
}

static guint
count_included(const PpSelection *selection)
{
    guint count = 0;

    for (guint i = 0; i < selection->rows->len; i++) {
        count += !row_at(selection, i)->is_excluded;
    }
    return count;
}

PpSelection
pp_select(PpEvaluation *evaluation, const PpStep *step)
{
    const PpExpression *where = pp_step_expression(step, "where");
    const PpExpression *group = pp_step_expression(step, "group");
    const PpExpression *sort = pp_step_expression(step, "sort");
    Order order = pp_get_count(evaluation, step, "order", NATURAL);
    guint top = pp_get_count(evaluation, step, "top", 0);
    PpSelection selection = {
        .rows = g_array_new(FALSE, FALSE, sizeof(PpRow)),
        .is_tree = step->source->is_tree && group == NULL && sort == NULL,
    };

    list_rows(evaluation, step, selection.rows);

    gboolean works_on_all = where != NULL || group != NULL || sort != NULL ||
                            (top == 0 && pp_step_setting(step, "sum") != NULL);
    gsize cost = works_on_all ? selection.rows->len : selection.rows->len / 8;

    /* One pass over a profile is bounded by the limit on rows; it is repeating one that costs. */
    if (!pp_spend(evaluation, evaluation->repeating != NULL ? cost : 0, step->place)) {
        g_array_set_size(selection.rows, 0);
    }
    if (where != NULL) {
        filter(evaluation, step, &selection, where);
    }
    if (group != NULL) {
        group_rows(evaluation, step, &selection, group);
    }
    guint included = count_included(&selection);

    if (sort != NULL || included < selection.rows->len) {
        g_array_unref(sort_rows(evaluation, step, &selection, sort, order));
    }
    selection.shown = top > 0 ? MIN(top, included) : included;
    return selection;
}

void
pp_selection_clear(PpSelection *selection)
{
    g_array_unref(selection->rows);
    pp_arena_free(selection->arena);
}
