#include "scene/scene.h"

#include <math.h>

PpScene *
pp_scene_new(double width)
{
    PpScene *scene = g_new(PpScene, 1);

    *scene = (PpScene){
        .width = width,
        .marks = g_array_new(FALSE, FALSE, sizeof(PpMark)),
        .arena = pp_arena_new(),
    };
    return scene;
}

void
pp_scene_free(PpScene *scene)
{
    if (scene == NULL) {
        return;
    }
    g_array_unref(scene->marks);
    pp_arena_free(scene->arena);
    g_free(scene);
}

static PpMark *
add_mark(PpScene *scene, PpMarkKind kind, PpBox box, PpPen pen)
{
    PpMark mark = {
        .x = (float)box.x,
        .y = (float)box.y,
        .width = (float)box.width,
        .height = (float)box.height,
        .weight = (float)pen.width,
        .kind = (guint8)kind,
        .ink = (guint8)pen.ink,
        .variant = (guint8)pen.dash,
    };

    g_array_append_val(scene->marks, mark);
    return &g_array_index(scene->marks, PpMark, scene->marks->len - 1);
}

void
pp_scene_fill(PpScene *scene, PpBox box, PpInk ink)
{
    if (box.width > 0 && box.height > 0) {
        add_mark(scene, PP_MARK_RECTANGLE, box, (PpPen){ .ink = ink });
    }
}

/* The line lies inside the box, so that outlined and filled shapes line up. */
void
pp_scene_outline(PpScene *scene, PpBox box, PpPen pen)
{
    PpBox inside = { box.x + pen.width / 2, box.y + pen.width / 2, box.width - pen.width,
                     box.height - pen.width };

    if (inside.width > 0 && inside.height > 0) {
        add_mark(scene, PP_MARK_RECTANGLE, inside, pen);
    } else {
        pp_scene_fill(scene, box, pen.ink);
    }
}

/* Plain lines, since office programs and printers each treat patterns in their own way. */
void
pp_scene_hatch(PpScene *scene, PpBox box, PpPen pen)
{
    double pitch = 11 * pen.width;
    double length = box.width + box.height;

    for (int i = 1; box.width > 0 && i * pitch < length; i++) {
        double along = i * pitch;
        double left = MAX(along - box.height, 0);
        double right = MIN(along, box.width);

        pp_scene_line(scene, box.x + left, box.y + along - left, box.x + right,
                      box.y + along - right, pen);
    }
}

void
pp_scene_line(PpScene *scene, double x0, double y0, double x1, double y1, PpPen pen)
{
    add_mark(scene, PP_MARK_LINE, (PpBox){ x0, y0, x1 - x0, y1 - y0 }, pen);
}

void
pp_scene_circle(PpScene *scene, double x, double y, double radius, PpPen pen)
{
    add_mark(scene, PP_MARK_CIRCLE, (PpBox){ x - radius, y - radius, 2 * radius, 2 * radius }, pen);
}

void
pp_scene_text(PpScene *scene, PpBox box, PpFont font, const char *text, gsize length)
{
    PpMark *mark =
        add_mark(scene, PP_MARK_TEXT, box, (PpPen){ .ink = font.ink, .width = font.size });

    mark->variant = (guint8)font.style;
    mark->text = pp_arena_copy(scene->arena, text, (gssize)length);
}

void
pp_scene_image(PpScene *scene, PpBox box, GBytes *png)
{
    add_mark(scene, PP_MARK_IMAGE, box, (PpPen){ 0 })->png = png;
}

void
pp_scene_bookmark(PpScene *scene, double y, guint level, const char *text)
{
    PpMark *mark = add_mark(scene, PP_MARK_BOOKMARK, (PpBox){ .y = y }, (PpPen){ 0 });

    mark->variant = (guint8)level;
    mark->text = pp_arena_copy(scene->arena, text, -1);
}

PpBox
pp_mark_bounds(const PpMark *mark)
{
    if (mark->kind == PP_MARK_TEXT) {
        return (PpBox){ mark->x, mark->y - 0.8 * mark->weight, mark->width, mark->weight };
    }
    return (PpBox){ MIN(mark->x, mark->x + mark->width), MIN(mark->y, mark->y + mark->height),
                    fabsf(mark->width), fabsf(mark->height) };
}

void
pp_scene_place_band(PpScene *scene, const PpScene *part, double x, double y, PpBand band)
{
    for (guint i = 0; i < part->marks->len; i++) {
        PpMark mark = *pp_scene_mark(part, i);
        double top = pp_mark_bounds(&mark).y;

        if (top < band.top || top >= band.bottom) {
            continue;
        }
        mark.x += (float)x;
        mark.y += (float)y;
        if (mark.kind == PP_MARK_TEXT || mark.kind == PP_MARK_BOOKMARK) {
            mark.text = pp_arena_copy(scene->arena, mark.text, -1);
        }
        g_array_append_val(scene->marks, mark);
    }
}

void
pp_scene_place(PpScene *scene, const PpScene *part, double x, double y)
{
    pp_scene_place_band(scene, part, x, y, (PpBand){ -INFINITY, INFINITY });
}

void
pp_dash_pattern(const PpMark *line, double pattern[2])
{
    gboolean is_dotted = line->variant == PP_DASH_DOTTED;

    pattern[0] = (is_dotted ? 1.1 : 4) * line->weight;
    pattern[1] = (is_dotted ? 1.9 : 2.6) * line->weight;
}
