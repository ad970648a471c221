#include "layout/grid.h"

#include "layout/bar.h"
#include "layout/columns.h"

enum {
    MOST_HEADER_LINES = 4,
    MOST_CELL_LINES = 16,
    LEAST_ROWS_CARRIED = 4,
    /* Past this a table is a listing to look things up in, and is set densely. */
    MOST_AIRY_ROWS = 300,
    DENSE_ROWS_PER_RULE = 5,
};

typedef struct {
    guint index; /* in the table */
    double height;
} Row;

struct PpGrid {
    const PpTable *table;
    PpFrame frame;
    GArray *columns; /* PpPlacedColumn */
    PpBarScale *scales;
    GArray *rows; /* Row */
    guint depth;
    double indent, line_height, header_height, note_height;
    char *note;
};

/* Where a row is being drawn. */
typedef struct {
    PpScene *scene;
    double x, top;
    double *stems; /* per depth: where the line to the next child starts */
} Pen;

static const PpPlacedColumn *
column_at(const PpGrid *grid, guint index)
{
    return &g_array_index(grid->columns, PpPlacedColumn, index);
}

static const Row *
row_at(const PpGrid *grid, guint index)
{
    return &g_array_index(grid->rows, Row, index);
}

static PpRowKind
kind_at(const PpGrid *grid, guint index)
{
    return pp_table_row(grid->table, row_at(grid, index)->index)->kind;
}

static gboolean
is_dense(const PpGrid *grid)
{
    return MIN(grid->table->rows->len, grid->frame.max_rows) > MOST_AIRY_ROWS;
}

static gboolean
shows_dots(const PpTableColumn *column)
{
    return column->kind == PP_CELLS_DOTS && column->full_scale <= PP_MOST_DOTS;
}

static PpAlign
alignment(const PpTableColumn *column)
{
    return column->kind == PP_CELLS_NUMBER || (column->kind == PP_CELLS_DOTS && !shows_dots(column))
               ? PP_ALIGN_RIGHT
               : PP_ALIGN_LEFT;
}

static double
draw_label(const PpGrid *grid, PpScene *scene, const PpPlacedColumn *placed, double x, double top)
{
    return pp_paragraph_draw(scene, &grid->frame, pp_header_font(&grid->frame),
                             placed->column->label,
                             (PpMeasureBox){ .x = x + placed->x,
                                             .top = top,
                                             .width = placed->width,
                                             .align = alignment(placed->column),
                                             .max_lines = MOST_HEADER_LINES });
}

/* Returns the height that its row needs. Its first line is level with the row's other cells. */
static double
draw_prose(const PpGrid *grid, PpScene *scene, guint row, guint column, PpBox box)
{
    PpFont font = pp_cell_font(grid->table, &grid->frame, row, column);
    double padding = (grid->line_height - pp_line_pitch(&grid->frame, font)) / 2;
    PpMeasureBox measure = {
        .x = box.x, .top = box.y + padding, .width = box.width, .max_lines = MOST_CELL_LINES
    };

    return 2 * padding + pp_paragraph_draw(scene, &grid->frame, font,
                                           pp_table_cell(grid->table, row, column)->text, measure);
}

static double
indent_of(const PpGrid *grid, guint row, const PpPlacedColumn *placed)
{
    guint depth = pp_table_row(grid->table, row)->depth;

    if (placed->index != grid->table->tree_column || depth == 0) {
        return 0;
    }
    return MIN(depth * grid->indent + 0.9 * grid->frame.type.body, 0.7 * placed->width);
}

static double
row_height(const PpGrid *grid, guint row)
{
    double height = grid->line_height;

    for (guint i = 0; i < grid->columns->len; i++) {
        const PpPlacedColumn *placed = column_at(grid, i);

        if (placed->column->kind == PP_CELLS_PROSE) {
            PpBox box = { .width = placed->width - indent_of(grid, row, placed) };
            double needed = draw_prose(grid, NULL, row, placed->index, box);

            height = MAX(height, needed);
        }
    }
    return height;
}

/* The rows of a tree sit close together, with air only around each group. */
static double
air_above(const PpGrid *grid, guint row)
{
    return grid->depth > 0 && pp_table_row(grid->table, row)->depth == 0
               ? 0.22 * grid->frame.type.body
               : 0;
}

static double
air_below(const PpGrid *grid, guint row)
{
    return air_above(grid, row + 1 < grid->table->rows->len ? row + 1 : 0);
}

/* Returns how many are left out. */
static gsize
choose_rows(PpGrid *grid)
{
    gsize ordinary = 0;

    for (guint index = 0; index < grid->table->rows->len; index++) {
        if (pp_table_row(grid->table, index)->kind >= PP_ROW_REST ||
            ordinary++ < grid->frame.max_rows) {
            Row row = { index,
                        air_above(grid, index) + row_height(grid, index) + air_below(grid, index) };

            g_array_append_val(grid->rows, row);
        }
    }
    return grid->table->rows->len - grid->rows->len;
}

static double
draw_note(const PpGrid *grid, PpScene *scene, double x, double top)
{
    double gap = 0.4 * grid->frame.type.body;

    return *grid->note == '\0'
               ? 0
               : gap + pp_paragraph_draw(
                           scene, &grid->frame, pp_small_font(&grid->frame, PP_INK_MUTED),
                           grid->note,
                           (PpMeasureBox){ .x = x, .top = top + gap, .width = grid->frame.width });
}

static void
measure_columns(PpGrid *grid)
{
    grid->scales = g_new0(PpBarScale, grid->columns->len);
    for (guint i = 0; i < grid->columns->len; i++) {
        const PpPlacedColumn *placed = column_at(grid, i);
        double header = draw_label(grid, NULL, placed, 0, 0) + 0.35 * grid->frame.type.body;

        grid->header_height = grid->table->has_header ? MAX(grid->header_height, header) : 0;
        if (placed->column->kind == PP_CELLS_BAR) {
            grid->scales[i] = pp_bar_scale(grid->table, placed->index, &grid->frame, placed->width);
        }
    }
}

PpGrid *
pp_grid_new(const PpTable *table, const PpFrame *frame)
{
    PpGrid *grid = g_new(PpGrid, 1);
    double em = frame->type.body;
    guint columns_left_out;

    *grid = (PpGrid){ .table = table, .frame = *frame };
    for (guint row = 0; row < table->rows->len; row++) {
        grid->depth = MAX(grid->depth, pp_table_row(table, row)->depth);
    }
    grid->indent = MIN(1.3 * em, 0.18 * frame->width / MAX(grid->depth, 1));
    grid->line_height = em * (grid->depth > 0 || is_dense(grid) ? 1.5 : table->is_data ? 1.8 : 2);
    if (frame->is_terse && grid->depth == 0 && table->is_data) {
        /* A few rows on a slide share the height that more would have taken. */
        grid->line_height =
            CLAMP(0.6 * frame->max_height / MAX(table->rows->len, 1), grid->line_height, 2.8 * em);
    }
    grid->columns = pp_place_columns(table, frame, grid->indent + 0.9 * em / MAX(grid->depth, 1),
                                     &columns_left_out);
    grid->rows = g_array_new(FALSE, FALSE, sizeof(Row));
    measure_columns(grid);

    g_autofree char *rows = pp_say_left_out(table->left_out + choose_rows(grid), table->noun);
    g_autofree char *columns = pp_say_left_out(columns_left_out, "column");

    grid->note = g_strchug(g_strconcat(rows != NULL ? rows : "", " ", columns, NULL));
    grid->note_height = draw_note(grid, NULL, 0, 0);
    return grid;
}

void
pp_grid_free(PpGrid *grid)
{
    if (grid == NULL) {
        return;
    }
    g_array_unref(grid->columns);
    g_array_unref(grid->rows);
    g_free(grid->scales);
    g_free(grid->note);
    g_free(grid);
}

guint
pp_grid_row_count(const PpGrid *grid)
{
    return grid->rows->len;
}

guint
pp_grid_rows_within(const PpGrid *grid, guint first, double height)
{
    double room = height - grid->header_height;
    guint end = first;

    while (end < grid->rows->len && row_at(grid, end)->height <= room) {
        room -= row_at(grid, end++)->height;
    }
    if (end == grid->rows->len && room >= grid->note_height) {
        return end - first;
    }
    while (end > first &&
           (end + MIN(LEAST_ROWS_CARRIED, grid->rows->len) > grid->rows->len ||
            kind_at(grid, end - 1) == PP_ROW_HEAD || kind_at(grid, end) >= PP_ROW_REST)) {
        end--;
    }
    return end - first;
}

void
pp_node_draw(PpScene *scene, const PpFrame *frame, PpNode node, double x, double y)
{
    double radius = 0.26 * frame->type.body;
    PpPen pen = { .ink = PP_INK_PRIMARY_DEEP, .width = frame->type.body / 11 };

    if (node == PP_NODE_FOLDED) {
        pen.ink = PP_INK_NEUTRAL_DEEP;
        pp_scene_outline(scene, (PpBox){ x - radius, y - radius, 2 * radius, 2 * radius },
                         pp_thin_pen(frame, pen.ink));
    } else if (node == PP_NODE_OPEN) {
        pp_scene_circle(scene, x, y, radius, pen);
    } else if (node == PP_NODE_LEAF) {
        pp_scene_circle(scene, x, y, radius + pen.width / 2, (PpPen){ .ink = pen.ink });
    }
}

static void
draw_branch(const PpGrid *grid, Pen *pen, const PpTableRow *row, double left, double middle)
{
    double em = grid->frame.type.body;
    double x = left + 0.3 * em + row->depth * grid->indent;
    PpPen line = { .ink = PP_INK_RULE, .width = em / 13, .dash = row->dash };

    pen->stems[row->depth] = middle + (row->depth == 0 ? 0.6 : 0.3) * em;
    if (row->depth == 0) {
        return;
    }
    double stem_x = x - grid->indent;

    pp_scene_line(pen->scene, stem_x, pen->stems[row->depth - 1], stem_x, middle, line);
    pp_scene_line(pen->scene, stem_x - line.width / 2, middle, MAX(x - 0.26 * em, stem_x), middle,
                  line);
    pen->stems[row->depth - 1] = middle;
    pp_node_draw(pen->scene, &grid->frame, row->node, x, middle);
}

static void
draw_dots(PpScene *scene, const PpFrame *frame, const PpCell *cell, double of, PpAnchor anchor)
{
    double em = frame->type.body;
    PpPen ring = { .ink = cell->ink == PP_INK_TEXT ? PP_INK_NEUTRAL_DEEP : cell->ink,
                   .width = em / 14 };

    for (int i = 0; i < MAX(cell->value, of); i++) {
        double x = anchor.x + (0.32 + i * PP_DOT_PITCH_EM) * em;

        if (i < cell->value) {
            pp_scene_circle(scene, x, anchor.middle, 0.32 * em, (PpPen){ .ink = ring.ink });
        } else {
            pp_scene_circle(scene, x, anchor.middle, 0.32 * em - ring.width / 2, ring);
        }
    }
}

/* Text may run on over the empty cells to its right. */
static double
room_for_text(const PpGrid *grid, guint row, guint index)
{
    guint last = index;

    for (; last + 1 < grid->columns->len; last++) {
        const PpCell *next = pp_table_cell(grid->table, row, column_at(grid, last + 1)->index);

        if (next->text != NULL || next->segment_count > 0) {
            break;
        }
    }
    return column_at(grid, last)->x + column_at(grid, last)->width - column_at(grid, index)->x;
}

static void
draw_cell(const PpGrid *grid, const Pen *pen, guint row, guint index)
{
    const PpPlacedColumn *placed = column_at(grid, index);
    const PpTableColumn *column = placed->column;
    const PpCell *cell = pp_table_cell(grid->table, row, placed->index);
    PpFont font = pp_cell_font(grid->table, &grid->frame, row, placed->index);
    double indent = indent_of(grid, row, placed);
    PpBox box = { pen->x + placed->x + indent, pen->top, placed->width - indent, 0 };
    PpAnchor anchor = { box.x, pen->top + grid->line_height / 2, alignment(column), box.width };

    if (column->kind == PP_CELLS_PROSE) {
        draw_prose(grid, pen->scene, row, placed->index, box);
    } else if (column->kind == PP_CELLS_BAR) {
        box.height = grid->line_height * (grid->frame.is_terse ? 0.74 : 0.62);
        box.y = anchor.middle - box.height / 2;
        pp_bar_draw(pen->scene, &grid->frame, grid->table, cell, font, grid->scales[index], box);
    } else if (shows_dots(column) && cell->value <= PP_MOST_DOTS) {
        draw_dots(pen->scene, &grid->frame, cell, column->full_scale, anchor);
    } else if (cell->text != NULL) {
        if (anchor.align == PP_ALIGN_RIGHT) {
            anchor.x += box.width;
        } else {
            anchor.max_width = room_for_text(grid, row, index) - indent;
        }
        pp_cell_draw(pen->scene, &grid->frame, font,
                     (PpCellPlace){ grid->table, row, placed->index }, anchor);
    }
}

static void
draw_rule(const PpGrid *grid, const Pen *pen, PpInk ink)
{
    PpPen line = pp_thin_pen(&grid->frame, ink);

    pp_scene_fill(pen->scene,
                  (PpBox){ pen->x, pen->top - line.width, grid->frame.width, line.width }, ink);
}

static gboolean
starts_band(const PpGrid *grid, guint index)
{
    return pp_table_row(grid->table, row_at(grid, index)->index)->depth == 0 &&
           (!is_dense(grid) || grid->depth > 0 || index % DENSE_ROWS_PER_RULE == 0);
}

static void
draw_backdrop(const PpGrid *grid, Pen pen, guint first, guint end)
{
    Pen header = pen;

    for (guint i = first; i < end; i++) {
        gboolean is_last = i + 1 == end;

        if (kind_at(grid, i) == PP_ROW_FOCUS) {
            pp_scene_fill(pen.scene,
                          (PpBox){ pen.x, pen.top, grid->frame.width, row_at(grid, i)->height },
                          PP_INK_ACCENT_PALE);
        }
        pen.top += row_at(grid, i)->height;
        if (kind_at(grid, i) == PP_ROW_TOTAL) {
            continue;
        }
        if (is_last ? grid->table->has_header : kind_at(grid, i + 1) == PP_ROW_TOTAL) {
            draw_rule(grid, &pen, PP_INK_RULE);
        } else if (is_last || starts_band(grid, i + 1)) {
            draw_rule(grid, &pen, PP_INK_HAIRLINE);
        }
    }
    if (grid->table->has_header) {
        draw_rule(grid, &header, PP_INK_RULE);
    }
}

typedef struct {
    guint first, end;
} Range;

/* Returns the y below them. */
static double
draw_cells(const PpGrid *grid, Pen pen, Range rows, Range columns)
{
    double top = pen.top;

    for (guint index = rows.first; index < rows.end; index++) {
        guint row = row_at(grid, index)->index;

        pen.top = top + air_above(grid, row);
        for (guint i = columns.first; i < columns.end; i++) {
            if (grid->depth > 0 && column_at(grid, i)->index == grid->table->tree_column) {
                draw_branch(grid, &pen, pp_table_row(grid->table, row),
                            pen.x + column_at(grid, i)->x, pen.top + grid->line_height / 2);
            }
            draw_cell(grid, &pen, row, i);
        }
        top += row_at(grid, index)->height;
    }
    return top;
}

double
pp_grid_draw(const PpGrid *grid, PpScene *scene, double x, double y, guint first, guint count)
{
    g_autofree double *stems = g_new(double, grid->depth + 1);
    Pen pen = { .scene = scene, .x = x, .top = y + grid->header_height, .stems = stems };

    for (guint depth = 0; depth <= grid->depth; depth++) {
        stems[depth] = pen.top;
    }
    draw_backdrop(grid, pen, first, first + count);
    for (guint i = 0; grid->table->has_header && i < grid->columns->len; i++) {
        double height = draw_label(grid, NULL, column_at(grid, i), 0, 0);

        draw_label(grid, scene, column_at(grid, i), x,
                   pen.top - 0.35 * grid->frame.type.body - height);
    }
    /* Rows are the order of reading. But a change of font at every cell doubles the time that a PDF
     * takes, so a listing goes column by column. */
    guint step = is_dense(grid) ? 1 : grid->columns->len;
    double bottom = pen.top;

    for (guint i = 0; i < grid->columns->len; i += step) {
        bottom = draw_cells(grid, pen, (Range){ first, first + count }, (Range){ i, i + step });
    }
    return bottom - y + (first + count == grid->rows->len ? draw_note(grid, scene, x, bottom) : 0);
}
