#include "layout/columns.h"

/* What a column needs, in points. */
typedef struct {
    PpPlacedColumn placed;
    double least;       /* below this it is useless */
    double comfortable; /* secondary columns go before it gets less */
    double natural;     /* more would add nothing to its cells */
    double roomy;       /* its header takes one line */
} Need;

PpFont
pp_header_font(const PpFrame *frame)
{
    PpFont font = pp_small_font(frame, PP_INK_MUTED);

    return frame->is_terse ? font : pp_strong(font);
}

PpFont
pp_cell_font(const PpTable *table, const PpFrame *frame, guint row, guint column)
{
    PpRowKind kind = pp_table_row(table, row)->kind;
    PpInk ink = pp_table_cell(table, row, column)->ink;

    if (pp_table_column(table, column)->is_small) {
        return pp_small_font(frame, ink);
    }
    PpFont font = pp_body_font(frame, ink);

    return kind == PP_ROW_HEAD || kind == PP_ROW_TOTAL ? pp_strong(font) : font;
}

/* The label of a row that sums others runs on into an empty cell beside it. */
static gboolean
runs_on(const PpTable *table, guint row, guint column)
{
    const PpTableRow *shape = pp_table_row(table, row);
    gboolean is_summary = shape->kind >= PP_ROW_REST || shape->node == PP_NODE_FOLDED;

    return is_summary && column + 1 < table->columns->len &&
           pp_table_column(table, column)->kind == PP_CELLS_TEXT &&
           pp_table_column(table, column + 1)->kind == PP_CELLS_TEXT &&
           !pp_table_column(table, column + 1)->is_hidden &&
           pp_table_cell(table, row, column + 1)->text == NULL;
}

static double
content_width(const PpTable *table, const PpFrame *frame, guint index, double indent)
{
    const PpTableColumn *column = pp_table_column(table, index);
    gboolean has_dots = column->kind == PP_CELLS_DOTS && column->full_scale <= PP_MOST_DOTS;
    double widest = 0;

    for (guint row = 0; row < table->rows->len; row++) {
        const PpCell *cell = pp_table_cell(table, row, index);
        double width = pp_text_width(frame, pp_cell_font(table, frame, row, index), cell->text);

        if (has_dots && cell->value <= PP_MOST_DOTS) {
            width = MAX(cell->value, column->full_scale) * PP_DOT_PITCH_EM * frame->type.body;
        }
        width = runs_on(table, row, index) ? MIN(width, 9 * frame->type.body) : width;
        width += index == table->tree_column ? indent * pp_table_row(table, row)->depth : 0;
        widest = MAX(widest, width);
    }
    return widest;
}

static guint
count_bars(const PpTable *table)
{
    guint count = 0;

    for (guint i = 0; i < table->columns->len; i++) {
        count += pp_table_column(table, i)->kind == PP_CELLS_BAR &&
                 !pp_table_column(table, i)->is_hidden;
    }
    return count;
}

static Need
need_of(const PpTable *table, const PpFrame *frame, guint index, double indent)
{
    const PpTableColumn *column = pp_table_column(table, index);
    const char *label = table->has_header ? column->label : NULL;
    double em = frame->type.body;
    double content = content_width(table, frame, index, indent);
    double header = MIN(pp_paragraph_least_width(frame, pp_header_font(frame), label, 2), 11 * em);
    double natural = MAX(content, header);
    Need need = { { .index = index, .column = column }, natural, natural, natural, 0 };

    if (column->kind == PP_CELLS_BAR) {
        need.least = MIN(content, 7 * em) + 2 * em;
        need.comfortable = MAX(MIN(content, 7 * em) + MAX(5 * em, 0.13 * frame->width), header);
        need.natural =
            MAX(need.comfortable,
                MIN(content, 7 * em) + MIN(0.26 * frame->width / count_bars(table), 16 * em));
    } else if (column->kind == PP_CELLS_PROSE) {
        need.least = MIN(natural, 6 * em);
        need.comfortable = MIN(natural, 13 * em);
        need.natural = MIN(natural + em / 4, 60 * em);
    } else if (column->kind == PP_CELLS_TEXT) {
        need.least = MIN(natural, 4 * em);
        need.comfortable = MIN(natural, (column->drop_order > 0 ? 12 : 14) * em);
    }
    need.roomy = MAX(need.natural, pp_text_width(frame, pp_header_font(frame), label) + em / 4);
    return need;
}

static double
gap_between(const PpFrame *frame)
{
    return (frame->width < 36 * frame->type.body ? 0.75 : 1.1) * frame->type.body;
}

/* The sum of one of a Need's widths, given by its offset, with the gaps. */
static double
total(const GArray *needs, const PpFrame *frame, gsize member)
{
    double sum = -gap_between(frame);

    for (guint i = 0; i < needs->len; i++) {
        sum += G_STRUCT_MEMBER(double, &g_array_index(needs, Need, i), member) + gap_between(frame);
    }
    return sum;
}

static guint
drop_columns(GArray *needs, const PpFrame *frame, double width)
{
    guint forced_out = 0;

    while (needs->len > 1 && total(needs, frame, offsetof(Need, comfortable)) > width) {
        guint victim = needs->len - 1;
        guint order = 0;

        for (guint i = 0; i < needs->len; i++) {
            guint candidate = g_array_index(needs, Need, i).placed.column->drop_order;

            if (candidate > 0 && candidate >= order) {
                order = candidate;
                victim = i;
            }
        }
        if (order == 0 && total(needs, frame, offsetof(Need, least)) <= width) {
            break;
        }
        forced_out += order == 0;
        g_array_remove_index(needs, victim);
    }
    return forced_out;
}

/* Widens all columns towards a target by equal amounts, so that those which lack little get all of
 * it. Returns the width left over. */
static double
grow_to(GArray *needs, gsize target, double spare)
{
    for (guint hungry = needs->len; hungry > 0 && spare > 0.01;) {
        double share = spare / hungry;

        hungry = 0;
        for (guint i = 0; i < needs->len; i++) {
            Need *need = &g_array_index(needs, Need, i);
            double lack = G_STRUCT_MEMBER(double, need, target) - need->placed.width;
            double gain = CLAMP(lack, 0, share);

            need->placed.width += gain;
            spare -= gain;
            hungry += lack > share;
        }
    }
    return spare;
}

static double
appetite(const PpTableColumn *column)
{
    static const double by_kind[] = {
        [PP_CELLS_TEXT] = 0.002, [PP_CELLS_PROSE] = 0.1,   [PP_CELLS_NUMBER] = 0.0007,
        [PP_CELLS_BAR] = 1,      [PP_CELLS_DOTS] = 0.0007,
    };

    return column->weight > 0 ? column->weight : by_kind[column->kind];
}

static GArray *
share_width(GArray *needs, const PpFrame *frame, double x, double width)
{
    GArray *placed = g_array_new(FALSE, FALSE, sizeof(PpPlacedColumn));
    double spare = width - total(needs, frame, offsetof(Need, least));
    double appetites = 0;

    for (guint i = 0; i < needs->len; i++) {
        Need *need = &g_array_index(needs, Need, i);

        need->placed.width = need->least;
        appetites += appetite(need->placed.column);
    }
    spare = grow_to(needs, offsetof(Need, comfortable), spare);
    spare = grow_to(needs, offsetof(Need, natural), spare);
    if (total(needs, frame, offsetof(Need, roomy)) <= width) {
        spare = grow_to(needs, offsetof(Need, roomy), spare);
    }
    for (guint i = 0; i < needs->len; i++) {
        PpPlacedColumn column = g_array_index(needs, Need, i).placed;

        column.x = x;
        column.width += spare * appetite(column.column) / appetites;
        x += column.width + gap_between(frame);
        g_array_append_val(placed, column);
    }
    return placed;
}

static gboolean
has_focus(const PpTable *table)
{
    for (guint row = 0; row < table->rows->len; row++) {
        if (pp_table_row(table, row)->kind == PP_ROW_FOCUS) {
            return TRUE;
        }
    }
    return FALSE;
}

GArray *
pp_place_columns(const PpTable *table, const PpFrame *frame, double indent, guint *forced_out)
{
    g_autoptr(GArray) needs = g_array_new(FALSE, FALSE, sizeof(Need));
    /* Text must not touch the edge of a shaded row. */
    double inset = has_focus(table) ? 0.35 * frame->type.body : 0;

    for (guint i = 0; i < table->columns->len; i++) {
        if (!pp_table_column(table, i)->is_hidden) {
            Need need = need_of(table, frame, i, indent);

            g_array_append_val(needs, need);
        }
    }
    *forced_out = drop_columns(needs, frame, frame->width - 2 * inset);
    return share_width(needs, frame, inset, frame->width - 2 * inset);
}
