#include "write/painter.h"

#include <cairo-ft.h>
#include <math.h>

#include "base/error.h"
#include "write/stamps.h"

/* Consecutive glyphs of one font and ink, which Cairo takes far faster in one call. */
typedef struct {
    const PpTypeface *face;
    double size;
    PpInk ink;
    GArray *glyphs; /* cairo_glyph_t */
} Batch;

struct PpPainter {
    cairo_t *cairo;
    const PpTheme *theme;
    PpTypesetter *typesetter;
    GHashTable *faces; /* PpTypeface -> cairo_font_face_t */
    GArray *set;       /* PpGlyph of the current text */
    Batch batch;
    PpStamps *stamps; /* NULL unless it paints on pixels */
};

/* Cairo caches faces, so these may outlive the painter and the theme. */
typedef struct {
    FT_Library library;
    hb_blob_t *file;
} FaceOwner;

static void
face_owner_free(void *data)
{
    FaceOwner *owner = data;

    FT_Done_FreeType(owner->library);
    hb_blob_destroy(owner->file);
    g_free(owner);
}

static cairo_font_face_t *
open_face(const PpTypeface *typeface)
{
    static const cairo_user_data_key_t owner_key;
    hb_face_t *source = hb_font_get_face(typeface->font);
    FaceOwner *owner = g_new0(FaceOwner, 1);
    FT_Face face;
    guint size;

    owner->file = hb_face_reference_blob(source);

    const FT_Byte *bytes = (const FT_Byte *)hb_blob_get_data(owner->file, &size);

    if (FT_Init_FreeType(&owner->library) != 0 ||
        FT_New_Memory_Face(owner->library, bytes, size, hb_face_get_index(source) & 0xffff,
                           &face) != 0) {
        face_owner_free(owner);
        return NULL;
    }
    cairo_font_face_t *opened = cairo_ft_font_face_create_for_ft_face(face, FT_LOAD_NO_HINTING);

    cairo_font_face_set_user_data(opened, &owner_key, owner, face_owner_free);
    return opened;
}

PpPainter *
pp_painter_new(cairo_t *cairo, const PpTheme *theme, PpTypesetter *typesetter)
{
    PpPainter *painter = g_new(PpPainter, 1);
    cairo_font_options_t *options = cairo_font_options_create();
    gboolean is_raster =
        cairo_surface_get_type(cairo_get_target(cairo)) == CAIRO_SURFACE_TYPE_IMAGE;

    cairo_save(cairo);
    cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE);
    cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
    cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
    cairo_set_font_options(cairo, options);
    cairo_font_options_destroy(options);
    cairo_set_line_cap(cairo, CAIRO_LINE_CAP_BUTT);
    cairo_new_path(cairo);
    *painter = (PpPainter){
        .cairo = cairo,
        .theme = theme,
        .typesetter = typesetter,
        .faces = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)cairo_font_face_destroy),
        .set = g_array_new(FALSE, FALSE, sizeof(PpGlyph)),
        .batch = { .glyphs = g_array_new(FALSE, FALSE, sizeof(cairo_glyph_t)) },
        .stamps = is_raster ? pp_stamps_new(cairo) : NULL,
    };
    return painter;
}

void
pp_painter_free(PpPainter *painter)
{
    if (painter == NULL) {
        return;
    }
    cairo_restore(painter->cairo);
    pp_stamps_free(painter->stamps);
    g_hash_table_unref(painter->faces);
    g_array_unref(painter->set);
    g_array_unref(painter->batch.glyphs);
    g_free(painter);
}

static void
use_ink(const PpPainter *painter, PpInk ink)
{
    guint32 color = painter->theme->colors[ink];

    cairo_set_source_rgb(painter->cairo, (color >> 16) / 255.0, (color >> 8 & 0xff) / 255.0,
                         (color & 0xff) / 255.0);
}

/* `cluster` is the text that all the glyphs together stand for, if the font cannot tell. */
static void
flush_batch(PpPainter *painter, const char *cluster)
{
    Batch *batch = &painter->batch;
    const cairo_glyph_t *glyphs = (const cairo_glyph_t *)batch->glyphs->data;
    int count = (int)batch->glyphs->len;

    if (count == 0) {
        return;
    }
    if (!g_hash_table_contains(painter->faces, batch->face)) {
        g_hash_table_insert(painter->faces, (gpointer)batch->face, open_face(batch->face));
    }
    cairo_set_font_face(painter->cairo, g_hash_table_lookup(painter->faces, batch->face));
    cairo_set_font_size(painter->cairo, batch->size);
    use_ink(painter, batch->ink);
    if (painter->stamps != NULL) {
        pp_stamps_show(painter->stamps, glyphs, count);
    } else if (cluster != NULL) {
        cairo_text_cluster_t all = { .num_bytes = (int)strlen(cluster), .num_glyphs = count };

        cairo_show_text_glyphs(painter->cairo, cluster, -1, glyphs, count, &all, 1, 0);
    } else {
        cairo_show_glyphs(painter->cairo, glyphs, count);
    }
    g_array_set_size(batch->glyphs, 0);
}

static void
paint_text(PpPainter *painter, const PpMark *mark)
{
    Batch *batch = &painter->batch;

    g_array_set_size(painter->set, 0);
    pp_typeset(painter->typesetter, mark->variant, mark->text, strlen(mark->text), painter->set);

    const PpGlyph *set = (const PpGlyph *)painter->set->data;

    for (guint i = 0; i < painter->set->len; i++) {
        cairo_glyph_t glyph = { .index = set[i].id,
                                .x = mark->x + set[i].x * mark->weight,
                                .y = mark->y + set[i].y * mark->weight };
        gboolean opens_cluster = set[i].cluster && (i == 0 || set[i - 1].cluster != set[i].cluster);

        if (batch->face != set[i].face || batch->size != mark->weight || batch->ink != mark->ink ||
            opens_cluster) {
            flush_batch(painter, NULL);
            *batch = (Batch){ set[i].face, mark->weight, mark->ink, batch->glyphs };
        }
        g_array_append_val(batch->glyphs, glyph);
        if (set[i].cluster &&
            (i + 1 == painter->set->len || set[i + 1].cluster != set[i].cluster)) {
            flush_batch(painter, set[i].cluster);
        }
    }
}

static cairo_status_t
read_bytes(void *stream, unsigned char *data, unsigned int length)
{
    return fread(data, 1, length, stream) == length ? CAIRO_STATUS_SUCCESS
                                                    : CAIRO_STATUS_READ_ERROR;
}

static void
paint_image(const PpPainter *painter, const PpMark *mark)
{
    FILE *stream =
        fmemopen((void *)g_bytes_get_data(mark->png, NULL), g_bytes_get_size(mark->png), "r");
    g_autoptr(cairo_surface_t) image =
        cairo_image_surface_create_from_png_stream(read_bytes, stream);

    fclose(stream);
    cairo_save(painter->cairo);
    cairo_translate(painter->cairo, mark->x, mark->y);
    cairo_scale(painter->cairo, (double)mark->width / MAX(cairo_image_surface_get_width(image), 1),
                (double)mark->height / MAX(cairo_image_surface_get_height(image), 1));
    cairo_set_source_surface(painter->cairo, image, 0, 0);
    cairo_paint(painter->cairo);
    cairo_restore(painter->cairo);
}

static void
trace_shape(cairo_t *cairo, const PpMark *mark)
{
    if (mark->kind == PP_MARK_RECTANGLE) {
        cairo_rectangle(cairo, mark->x, mark->y, mark->width, mark->height);

    } else if (mark->kind == PP_MARK_CIRCLE) {
        cairo_new_sub_path(cairo);
        cairo_arc(cairo, mark->x + mark->width / 2, mark->y + mark->height / 2, mark->width / 2, 0,
                  2 * G_PI);
    } else {
        cairo_move_to(cairo, mark->x, mark->y);
        cairo_rel_line_to(cairo, mark->width, mark->height);
    }
}

/* Paints what has been traced, in the manner of this mark; which is NULL if there is nothing. */
static void
paint_traced(const PpPainter *painter, const PpMark *mark)
{
    cairo_t *cairo = painter->cairo;
    double dashes[2];

    if (mark == NULL) {
        return;
    }
    use_ink(painter, mark->ink);
    if (mark->weight == 0) {
        cairo_fill(cairo);
        return;
    }
    pp_dash_pattern(mark, dashes);
    cairo_set_dash(cairo, dashes, mark->variant == PP_DASH_NONE ? 0 : 2, 0);
    cairo_set_line_width(cairo, mark->weight);
    cairo_stroke(cairo);
}

static gboolean
look_alike(const PpMark *a, const PpMark *b)
{
    return a->kind == b->kind && a->ink == b->ink && a->weight == b->weight &&
           a->variant == b->variant;
}

/* Like shapes that follow each other go to Cairo as one path. */
static void
paint_shapes(const PpPainter *painter, const PpScene *scene)
{
    const PpMark *traced = NULL;

    for (guint i = 0; i < scene->marks->len; i++) {
        const PpMark *mark = pp_scene_mark(scene, i);

        if (mark->kind == PP_MARK_TEXT || mark->kind == PP_MARK_BOOKMARK) {
            continue;
        }
        if (traced != NULL && !look_alike(traced, mark)) {
            paint_traced(painter, g_steal_pointer(&traced));
        }
        if (mark->kind == PP_MARK_IMAGE) {
            paint_image(painter, mark);
        } else {
            trace_shape(painter->cairo, mark);
            traced = mark;
        }
    }
    paint_traced(painter, traced);
}

void
pp_paint_paper(PpPainter *painter, const PpScene *scene)
{
    use_ink(painter, PP_INK_PAPER);
    cairo_rectangle(painter->cairo, 0, 0, ceil(scene->width) + 1, ceil(scene->height) + 1);
    cairo_fill(painter->cairo);
}

/* Nothing ever covers text, so it all goes last, where no shape breaks a batch. */
void
pp_paint_scene(PpPainter *painter, const PpScene *scene)
{
    paint_shapes(painter, scene);
    for (guint i = 0; i < scene->marks->len; i++) {
        if (pp_scene_mark(scene, i)->kind == PP_MARK_TEXT) {
            paint_text(painter, pp_scene_mark(scene, i));
        }
    }
    flush_batch(painter, NULL);
}

gboolean
pp_cairo_succeeded(cairo_status_t status, GError **error)
{
    return status == CAIRO_STATUS_SUCCESS ||
           pp_fail(error, PP_ERROR_FILE,
                   "cannot draw: %s; check the images and fonts of the template and the theme",
                   cairo_status_to_string(status));
}
