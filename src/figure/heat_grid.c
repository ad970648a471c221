#include "figure/heat_grid.h"

#include "layout/bar.h"
#include "layout/columns.h"
#include "layout/elide.h"

static const double least_name_em = 11.5;
static const double family_gap_em = 0.7;

typedef struct {
    const PpChart *chart;
    const PpHeatGrid *grid;
    PpScene *scene;
    guint run_count;
    double em;
    double names_width, remarks_width, cell_width, row_height;
    gboolean shows_ratios;
    double *lefts; /* of each run's cells */
} Painter;

static double
least_cell_width(const PpFrame *frame, const char *widest)
{
    return MAX(pp_text_width(frame, pp_strong(pp_body_font(frame, 0)), widest),
               2.7 * frame->type.small) +
           0.9 * frame->type.body;
}

guint
pp_heat_grid_capacity(const PpChart *chart, const char *widest)
{
    const PpFrame *frame = chart->frame;
    double room = frame->width - (least_name_em + family_gap_em) * frame->type.body;

    return (guint)MAX(room / MAX(least_cell_width(frame, widest), 3.9 * frame->type.small), 2);
}

static double
column_width(const Painter *painter, guint column)
{
    const PpTable *table = painter->chart->table;
    const PpFrame *frame = painter->chart->frame;
    double widest = 0;

    for (guint row = 0; row < table->rows->len; row++) {
        widest = MAX(widest, pp_text_width(frame, pp_cell_font(table, frame, row, column),
                                           pp_table_cell(table, row, column)->text));
    }
    return widest;
}

static gboolean
opens_family(const Painter *painter, guint run)
{
    const PpHeatRun *runs = painter->grid->runs;

    return runs[run].family != NULL &&
           (run == 0 || !g_str_equal(runs[run].family, runs[run - 1].family));
}

/* Names get what they need, cells what is left, and remarks only what neither needs. */
static void
share_width(Painter *painter)
{
    const PpFrame *frame = painter->chart->frame;
    double em = painter->em;
    double room = frame->width;
    double least_cell = 0;
    double labelled_cell = 0;

    for (guint run = 0; run < painter->run_count; run++) {
        double label =
            pp_text_width(frame, pp_small_font(frame, 0), painter->grid->runs[run].label);

        least_cell =
            MAX(least_cell, column_width(painter, PP_HEAT_FIRST_RUN_COLUMN + run) + 0.8 * em);
        labelled_cell = MAX(labelled_cell, MIN(label + 0.5 * em, 12 * em));
        room -= run > 0 && opens_family(painter, run) ? family_gap_em * em : 0;
    }
    double names = column_width(painter, PP_HEAT_NAME_COLUMN) + 0.7 * em;
    double remarks = column_width(painter, PP_HEAT_REMARK_COLUMN) + 0.7 * em;
    double cells = painter->run_count * MAX(MAX(least_cell, labelled_cell), 3.4 * em);

    painter->remarks_width = names + remarks + cells <= room && !frame->is_terse ? remarks : 0;
    room -= painter->remarks_width;
    names = MIN(names, MAX(room - cells, least_name_em * em));
    painter->cell_width =
        CLAMP((room - names) / painter->run_count, MIN(least_cell, room / (painter->run_count + 1)),
              (frame->is_terse ? 12 : 16) * em);
    painter->names_width = room - painter->run_count * painter->cell_width;

    double x = painter->names_width + painter->remarks_width;

    for (guint run = 0; run < painter->run_count; run++) {
        x += run > 0 && opens_family(painter, run) ? family_gap_em * em : 0;
        painter->lefts[run] = x;
        x += painter->cell_width;
    }
}

static void
draw_families(const Painter *painter)
{
    const PpFrame *frame = painter->chart->frame;
    PpScene *scene = painter->scene;
    double height = 1.4 * painter->em;

    for (guint first = 0, last = 0; first < painter->run_count; first = ++last) {
        while (last + 1 < painter->run_count && !opens_family(painter, last + 1)) {
            last++;
        }
        PpBox rule = { painter->lefts[first], scene->height + height,
                       painter->lefts[last] + painter->cell_width - painter->lefts[first],
                       pp_thin_pen(frame, 0).width };

        pp_text_draw(scene, frame, pp_strong(pp_body_font(frame, PP_INK_TEXT)),
                     painter->grid->runs[first].family,
                     (PpAnchor){ rule.x + rule.width / 2, scene->height + height / 2,
                                 PP_ALIGN_CENTER, rule.width });
        pp_scene_fill(scene, rule, PP_INK_RULE);
    }
    scene->height += height + 0.25 * painter->em;
}

/* Short enough to wrap within the box, and still unlike its neighbour. */
static char *
fit_label(const Painter *painter, guint run, PpMeasureBox box)
{
    const PpFrame *frame = painter->chart->frame;
    const PpHeatRun *runs = painter->grid->runs;
    PpFont font = pp_small_font(frame, PP_INK_TEXT);
    double most_height = (box.max_lines + 0.5) * pp_line_pitch(frame, font);
    double width = box.max_lines * box.width;
    char *label = g_strdup(runs[run].label);

    box.max_lines = 0;
    while (width > box.width / 2 &&
           pp_paragraph_draw(NULL, frame, font, label, box) > most_height) {
        g_free(label);
        width = MIN(width, pp_text_width(frame, font, runs[run].label)) - font.size;
        label = pp_elide(frame, font, runs[run].label, runs[run > 0 ? run - 1 : 1].label, width);
    }
    return label;
}

static void
draw_header(const Painter *painter)
{
    const PpFrame *frame = painter->chart->frame;
    PpScene *scene = painter->scene;
    PpFont muted = pp_small_font(frame, PP_INK_MUTED);
    double pitch = pp_line_pitch(frame, muted);
    double labels = 0;
    double roles = 0;

    for (guint run = 0; run < painter->run_count; run++) {
        PpMeasureBox box = { painter->lefts[run] + 0.15 * painter->em, scene->height,
                             painter->cell_width - 0.3 * painter->em, PP_ALIGN_CENTER,
                             frame->is_terse ? 2 : 4 };
        g_autofree char *label = fit_label(painter, run, box);
        double height =
            pp_paragraph_draw(scene, frame, pp_small_font(frame, PP_INK_TEXT), label, box);

        labels = MAX(labels, height);
    }
    for (guint run = 0; run < painter->run_count; run++) {
        pp_text_draw(scene, frame, muted, painter->grid->runs[run].role,
                     (PpAnchor){ painter->lefts[run] + painter->cell_width / 2,
                                 scene->height + labels + pitch / 2, PP_ALIGN_CENTER,
                                 painter->cell_width });
        roles = painter->grid->runs[run].role != NULL ? pitch : roles;
    }
    scene->height += labels + roles + 0.15 * painter->em;
}

static void
draw_cell(const Painter *painter, guint row, guint run)
{
    const PpFrame *frame = painter->chart->frame;
    const PpHeatCell *cell = &painter->grid->cells[row * painter->run_count + run];
    guint column = PP_HEAT_FIRST_RUN_COLUMN + run;
    const char *text = pp_table_cell(painter->chart->table, row, column)->text;
    PpFont font = pp_cell_font(painter->chart->table, frame, row, column);
    double seam = painter->em / 14;
    PpBox box = { painter->lefts[run] + seam, painter->scene->height + seam,
                  painter->cell_width - 2 * seam, painter->row_height - 2 * seam };
    PpAnchor anchor = { box.x + box.width / 2, box.y + box.height / 2, PP_ALIGN_CENTER, 0 };

    pp_segment_draw(painter->scene, frame, &cell->look, box);
    font.ink = pp_ink_on(cell->look.ink);
    if (cell->look.fill == PP_FILL_HATCHED) {
        font = pp_small_font(frame, PP_INK_MUTED);
        pp_scene_fill(painter->scene,
                      (PpBox){ anchor.x - font.size, anchor.middle - 0.55 * font.size,
                               2 * font.size, 1.1 * font.size },
                      PP_INK_PAPER);
    }
    if (cell->is_best) {
        pp_scene_outline(painter->scene, box,
                         (PpPen){ .ink = PP_INK_TEXT, .width = painter->em / 8 });
        font = pp_strong(font);
    }
    if (painter->shows_ratios && cell->ratio != NULL) {
        PpAnchor below = anchor;

        below.middle += 0.54 * font.size;
        anchor.middle -= 0.52 * frame->type.small;
        pp_text_draw(painter->scene, frame, pp_small_font(frame, font.ink), cell->ratio, below);
    }
    pp_text_draw(painter->scene, frame, font, text, anchor);
}

static void
draw_row(const Painter *painter, guint row)
{
    const PpFrame *frame = painter->chart->frame;
    const PpTable *table = painter->chart->table;
    PpScene *scene = painter->scene;
    double margin = 0.7 * painter->em;
    double middle = scene->height + painter->row_height / 2;

    pp_cell_draw(
        scene, frame, pp_cell_font(table, frame, row, PP_HEAT_NAME_COLUMN),
        (PpCellPlace){ table, row, PP_HEAT_NAME_COLUMN },
        (PpAnchor){ .middle = middle, .max_width = MAX(painter->names_width - margin, margin) });
    if (painter->remarks_width > 0) {
        pp_text_draw(scene, frame, pp_small_font(frame, PP_INK_MUTED),
                     pp_table_cell(table, row, PP_HEAT_REMARK_COLUMN)->text,
                     (PpAnchor){ painter->lefts[0] - margin, middle, PP_ALIGN_RIGHT, 0 });
    }
    for (guint run = 0; run < painter->run_count; run++) {
        draw_cell(painter, row, run);
    }
    scene->height += painter->row_height;
}

/* The first heading stands beside the runs' labels, and takes no height of its own. */
static void
draw_break_above(const Painter *painter, guint row)
{
    const PpFrame *frame = painter->chart->frame;
    PpScene *scene = painter->scene;
    const char *section = painter->grid->sections[row];
    PpRowKind kind = pp_table_row(painter->chart->table, row)->kind;
    double em = painter->em;

    if (section != NULL && (row == 0 || !frame->is_terse)) {
        scene->height += row > 0 ? 1.6 * em : 0;
        pp_text_draw(
            scene, frame, pp_header_font(frame), section,
            (PpAnchor){ .middle = scene->height - 0.7 * em,
                        .max_width = row > 0 ? frame->width : painter->lefts[0] - em / 2 });
    } else if (kind == PP_ROW_TOTAL) {
        pp_scene_fill(scene, (PpBox){ 0, scene->height + 0.2 * em, frame->width, em / 12 },
                      PP_INK_TEXT);
        scene->height += 0.5 * em;
    } else if (kind == PP_ROW_REST && !frame->is_terse) {
        scene->height += 0.3 * em;
    }
}

void
pp_heat_grid_paint(const PpChart *chart, PpScene *scene)
{
    guint run_count = chart->table->columns->len - PP_HEAT_FIRST_RUN_COLUMN;
    Painter painter = {
        .chart = chart,
        .grid = chart->details,
        .scene = scene,
        .run_count = run_count,
        .em = chart->frame->type.body,
        .lefts = pp_arena_new0(chart->arena, double, run_count),
    };

    for (guint i = 0; i < chart->table->rows->len * run_count; i++) {
        painter.shows_ratios |= painter.grid->cells[i].ratio != NULL && !chart->frame->is_terse;
    }
    double one_line_em = chart->frame->is_terse ? 1.55 : 1.75;

    painter.row_height = painter.em * (painter.shows_ratios ? 2.6 : one_line_em);
    share_width(&painter);
    if (painter.grid->runs[0].family != NULL) {
        draw_families(&painter);
    }
    draw_header(&painter);
    for (guint row = 0; row < chart->table->rows->len; row++) {
        draw_break_above(&painter, row);
        draw_row(&painter, row);
    }
}
