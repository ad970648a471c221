#include "figure/legend.h"

#include "layout/bar.h"
#include "layout/grid.h"

static const double heat_width_em = 7.5;

static PpFont
font_of(const PpFrame *frame, const PpKey *key)
{
    PpFont font = pp_small_font(frame, PP_INK_TEXT);

    return key->kind == PP_KEY_TITLE ? pp_strong(font) : font;
}

/* With the gap before its label. */
static double
symbol_width(const PpFrame *frame, const PpKey *key)
{
    static const double ems[] = {
        [PP_KEY_SWATCH] = 1.75,
        [PP_KEY_LINE] = 2.4,
        [PP_KEY_NODE] = 1.1,
        [PP_KEY_TITLE] = 0,
    };
    double em = frame->type.small;

    if (key->kind == PP_KEY_HEAT) {
        return pp_text_width(frame, font_of(frame, key), key->look.label) +
               (heat_width_em + 1) * em;
    }
    return ems[key->kind] * em;
}

static double
key_width(const PpFrame *frame, const PpKey *key)
{
    return symbol_width(frame, key) + pp_text_width(frame, font_of(frame, key), key->label);
}

static void
draw_heat(PpScene *scene, PpBox box)
{
    for (int step = 0; step < PP_HEAT_STEPS; step++) {
        double x = box.width * step / PP_HEAT_STEPS;

        /* Each runs under the next, or viewers would show seams between them. */
        pp_scene_fill(scene,
                      (PpBox){ box.x + x, box.y, MIN(2 * box.width / PP_HEAT_STEPS, box.width - x),
                               box.height },
                      (PpInk)(PP_INK_HEAT + step));
    }
}

static void
draw_key(PpScene *scene, const PpFrame *frame, const PpKey *key, double x, double middle)
{
    double em = frame->type.small;
    PpBox box = { x, middle - 0.42 * em, 1.3 * em, 0.84 * em };
    PpAnchor anchor = { .x = x + symbol_width(frame, key), .middle = middle };

    if (key->kind == PP_KEY_SWATCH) {
        pp_segment_draw(scene, frame, &key->look, box);
    } else if (key->kind == PP_KEY_LINE) {
        pp_scene_line(scene, x, middle, x + 2 * em, middle,
                      (PpPen){ .ink = key->look.ink, .width = em / 11, .dash = key->dash });
    } else if (key->kind == PP_KEY_NODE) {
        pp_node_draw(scene, frame, key->node, x + 0.35 * em, middle);
    } else if (key->kind == PP_KEY_HEAT) {
        box.x += 0.5 * em + pp_text_draw(scene, frame, font_of(frame, key), key->label,
                                         (PpAnchor){ .x = x, .middle = middle });
        box.width = heat_width_em * em;
        draw_heat(scene, box);
        anchor.x = box.x + box.width + 0.5 * em;
    }
    anchor.max_width = MAX(frame->width - anchor.x, em);
    pp_text_draw(scene, frame, font_of(frame, key),
                 key->kind == PP_KEY_HEAT ? key->look.label : key->label, anchor);
}

/* A title stays on one line with all its keys, where a line can hold them. */
static double
width_to_keep(const PpFrame *frame, const GArray *keys, guint index, double gap)
{
    const PpKey *all = (const PpKey *)keys->data;
    double width = key_width(frame, &all[index]);

    for (guint next = index + 1;
         all[index].kind == PP_KEY_TITLE && next < keys->len && all[next].kind != PP_KEY_TITLE;
         next++) {
        width += gap + key_width(frame, &all[next]);
    }
    return width;
}

void
pp_legend_draw(const PpFrame *frame, const GArray *keys, PpScene *scene)
{
    double em = frame->type.small;
    double pitch = 1.5 * em;
    double gap = 1.2 * em;
    double x = 0;

    for (guint i = 0; i < keys->len; i++) {
        const PpKey *key = &g_array_index(keys, PpKey, i);

        x += x > 0 && key->kind == PP_KEY_TITLE ? gap : 0;
        if (x > 0 && x + width_to_keep(frame, keys, i, gap) > frame->width) {
            scene->height += pitch;
            x = 0;
        }
        draw_key(scene, frame, key, x, scene->height + pitch / 2);
        x += key_width(frame, key) + (key->kind == PP_KEY_TITLE ? 0.6 : 1) * gap;
    }
    scene->height += keys->len > 0 ? pitch + (frame->is_terse ? 0.3 : 0.7) * em : 0;
}

/* A part's value stands inside the bar where it fits, and beside its name otherwise. */
void
pp_strip_draw(const PpChart *chart, PpScene *scene)
{
    const PpFrame *frame = chart->frame;
    double em = frame->type.body;
    g_autoptr(GArray) keys = g_array_new(FALSE, FALSE, sizeof(PpKey));
    double total = 0;

    for (guint i = 0; i < chart->strip->len; i++) {
        total += g_array_index(chart->strip, PpSegment, i).value;
    }
    if (!isnormal(total)) {
        return;
    }
    scene->height +=
        0.3 * em + pp_paragraph_draw(scene, frame, pp_strong(pp_small_font(frame, PP_INK_MUTED)),
                                     chart->strip_title,
                                     (PpMeasureBox){ .top = scene->height, .width = frame->width });

    PpBox box = { .y = scene->height, .height = 1.9 * em };

    for (guint i = 0; i < chart->strip->len; i++) {
        PpSegment part = g_array_index(chart->strip, PpSegment, i);
        const char *value = strrchr(part.label, '\n') + 1;
        PpKey key = { .label = pp_arena_copy(chart->arena, part.label, value - 1 - part.label),
                      .look = { .ink = part.ink, .edge = part.edge, .fill = part.fill } };
        double width = frame->width * part.value / total;

        box.width = width - (i + 1 < chart->strip->len ? MIN(em / 9, width / 2) : 0);
        part.label = pp_arena_printf(chart->arena, PP_STRONG("%s"), value);
        if (!pp_segment_draw(scene, frame, &part, box)) {
            key.label = pp_arena_printf(chart->arena, "%s: %s", key.label, part.label);
        }
        g_array_append_val(keys, key);
        box.x += width;
    }
    scene->height += box.height + 0.3 * em;
    pp_legend_draw(frame, keys, scene);
    scene->height += 0.3 * em;
}
