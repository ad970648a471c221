#include "layout/bar.h"

/* How far a bar reaches each side of zero. */
typedef struct {
    double left, right;
} Reach;

static Reach
reach_of(const PpTable *table, const PpCell *cell)
{
    return (Reach){ .left = pp_cell_bar_length(table, cell, -1),
                    .right = pp_cell_bar_length(table, cell, 1) };
}

static gboolean
is_cut(Reach reach, double full_scale)
{
    return reach.right > full_scale * 1.001;
}

static double
label_gap(const PpFrame *frame)
{
    return 0.5 * frame->type.body;
}

PpBarScale
pp_bar_scale(const PpTable *table, guint column, const PpFrame *frame, double width)
{
    PpBarScale scale = { .full_scale = pp_table_full_scale(table, column) };
    PpFont font = pp_strong(pp_body_font(frame, PP_INK_TEXT));
    double left = 0;

    for (guint row = 0; row < table->rows->len; row++) {
        left = MAX(left, reach_of(table, pp_table_cell(table, row, column)).left);
    }
    if (!isnormal(left + scale.full_scale)) {
        return scale;
    }
    scale.points_per_unit = width / (left + scale.full_scale);
    for (guint row = 0; row < table->rows->len; row++) {
        const PpCell *cell = pp_table_cell(table, row, column);
        Reach reach = reach_of(table, cell);

        reach.right = MIN(reach.right, scale.full_scale);
        if (cell->text != NULL && left + reach.right > 0) {
            double room = width - label_gap(frame) - pp_text_width(frame, font, cell->text);

            scale.points_per_unit = MIN(scale.points_per_unit, MAX(room, 0) / (left + reach.right));
        }
    }
    scale.zero = left * scale.points_per_unit;
    return scale;
}

static gboolean
draw_label(PpScene *scene, const PpFrame *frame, const PpSegment *segment, const char *label,
           PpBox box)
{
    gboolean is_hatched = segment->fill == PP_FILL_HATCHED;
    PpFont font = pp_body_font(frame, is_hatched ? PP_INK_TEXT : pp_ink_on(segment->ink));
    double inset = label_gap(frame);
    double width = pp_text_width(frame, font, label);

    if (width + 1.6 * inset > box.width) {
        return FALSE;
    }
    if (is_hatched) {
        double height = MIN(1.15 * font.size, box.height - font.size / 8);

        pp_scene_fill(
            scene,
            (PpBox){ box.x + inset / 2, box.y + (box.height - height) / 2, width + inset, height },
            PP_INK_PAPER);
    }
    pp_text_draw(scene, frame, font, label,
                 (PpAnchor){ .x = box.x + inset, .middle = box.y + box.height / 2 });
    return TRUE;
}

gboolean
pp_segment_draw(PpScene *scene, const PpFrame *frame, const PpSegment *segment, PpBox box)
{
    if (segment->fill == PP_FILL_HATCHED) {
        pp_scene_hatch(scene, box, pp_thin_pen(frame, segment->ink));
        pp_scene_outline(scene, box, pp_thin_pen(frame, segment->ink));
    } else {
        pp_scene_fill(scene, box, segment->ink);
    }
    if (segment->fill == PP_FILL_OUTLINED) {
        pp_scene_outline(scene, box, pp_thin_pen(frame, segment->edge));
    }
    if (segment->label == NULL) {
        return FALSE;
    }
    g_autofree char *whole = g_strdelimit(g_strdup(segment->label), "\n", ' ');
    g_autofree char *first_part = g_strndup(segment->label, strcspn(segment->label, "\n"));

    return draw_label(scene, frame, segment, whole, box) ||
           draw_label(scene, frame, segment, first_part, box);
}

/* Two slashes across a bar say that it is longer than drawn. */
static void
draw_cut(PpScene *scene, const PpFrame *frame, PpBox bar)
{
    double em = frame->type.body;
    double x = bar.x + bar.width - 1.1 * em;
    double top = bar.y - 0.12 * em;
    double bottom = bar.y + bar.height + 0.12 * em;

    pp_scene_line(scene, x, bottom, x + 0.4 * em, top,
                  (PpPen){ .ink = PP_INK_PAPER, .width = 0.3 * em });
    for (int side = -1; side <= 1; side += 2) {
        pp_scene_line(scene, x + side * 0.16 * em, bottom, x + (0.4 + side * 0.16) * em, top,
                      pp_thin_pen(frame, PP_INK_MUTED));
    }
}

static void
draw_segments(PpScene *scene, const PpFrame *frame, const PpTable *table, const PpCell *cell,
              double points_per_unit, PpBox from_zero)
{
    double sliver = frame->type.body / 16;
    double ends[2] = { from_zero.x, from_zero.x };

    for (guint i = 0; i < cell->segment_count; i++) {
        const PpSegment *segment = pp_cell_segment(table, cell, i);
        double length = segment->value * points_per_unit;
        double *end = &ends[length < 0];
        double gap = segment->is_parted && i > 0 && fabs(length) > 4 * sliver ? 1.6 * sliver : 0;
        PpBox box = from_zero;

        box.x = length < 0 ? *end + length : *end + gap;
        box.width = i == 0 && segment->value != 0 ? MAX(fabs(length), sliver) : fabs(length) - gap;
        pp_segment_draw(scene, frame, segment, box);
        *end += length;
    }
}

void
pp_bar_draw(PpScene *scene, const PpFrame *frame, const PpTable *table, const PpCell *cell,
            PpFont font, PpBarScale scale, PpBox box)
{
    Reach reach = reach_of(table, cell);
    PpBox bar = { box.x + scale.zero, box.y, reach.right * scale.points_per_unit, box.height };
    double gap = cell->segment_count > 0 ? label_gap(frame) : 0;

    if (is_cut(reach, scale.full_scale)) {
        bar.width = MAX(box.width - scale.zero - gap - pp_text_width(frame, font, cell->text), 0);
        draw_segments(scene, frame, table, cell, bar.width / reach.right, bar);
        draw_cut(scene, frame, bar);
    } else {
        draw_segments(scene, frame, table, cell, scale.points_per_unit, bar);
    }
    if (scale.zero > 0 && cell->segment_count > 0) {
        pp_scene_line(scene, bar.x, box.y - 0.3 * box.height, bar.x, box.y + 1.3 * box.height,
                      pp_thin_pen(frame, PP_INK_RULE));
    }
    double x = bar.x + bar.width + gap;

    pp_text_draw(scene, frame, font, cell->text,
                 (PpAnchor){ .x = x,
                             .middle = box.y + box.height / 2,
                             .max_width = MAX(box.x + box.width - x, font.size) });
}
