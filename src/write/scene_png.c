/* Cairo's own PNG writer spends twice as long in zlib as everything else together takes, and cannot
 * state a resolution, without which an office program shows the image at the wrong size. */
#include "write/scene_png.h"

#include <isa-l/crc.h>
#include <isa-l/igzip_lib.h>

#include "base/limits.h"
#include "layout/pages.h"
#include "write/painter.h"

enum {
    FILTER_UP = 2,
    COLOR_RGB = 2,
    COLOR_RGBA = 6,
    CHUNK_BYTES = 1 << 16,
    STRETCH_PIXELS = 24,
};

static void
append_word(GString *out, guint32 value)
{
    guint32 big_endian = GUINT32_TO_BE(value);

    g_string_append_len(out, (const char *)&big_endian, sizeof big_endian);
}

static void
append_chunk(GString *out, const char *type, const void *data, gsize size)
{
    append_word(out, (guint32)size);
    g_string_append(out, type);
    g_string_append_len(out, data, (gssize)size);
    append_word(out, crc32_gzip_refl(0, (const guint8 *)out->str + out->len - size - 4, size + 4));
}

static void
append_header(GString *out, guint32 width, guint32 height, const PpWriteJob *job)
{
    const guint8 format[] = { 8, job->is_transparent ? COLOR_RGBA : COLOR_RGB, 0, 0, 0 };
    guint32 pixels_per_metre = (guint32)lround(job->dpi / 0.0254);
    g_autoptr(GString) header = g_string_new(NULL);
    g_autoptr(GString) density = g_string_new(NULL);

    append_word(header, width);
    append_word(header, height);
    g_string_append_len(header, (const char *)format, sizeof format);
    append_word(density, pixels_per_metre);
    append_word(density, pixels_per_metre);
    g_string_append_c(density, 1);
    g_string_append(out, "\x89PNG\r\n\x1a\n");
    append_chunk(out, "IHDR", header->str, header->len);
    append_chunk(out, "pHYs", density->str, density->len);
}

/* Cairo multiplies colours by their opacity, and PNG does not. */
static guint32
straighten(guint32 pixel)
{
    guint32 alpha = pixel >> 24;
    guint32 straight = alpha << 24;

    if (alpha == 0xff || alpha == 0) {
        return pixel;
    }
    for (int shift = 0; shift < 24; shift += 8) {
        straight |= ((pixel >> shift & 0xff) * 0xff + alpha / 2) / alpha << shift;
    }
    return straight;
}

/* Each row is stored as its difference from the one above, which is mostly nothing. */
static void
filter_row(guint8 *out, const guint32 *row, const guint32 *above, gsize width, gsize channels)
{
    *out++ = FILTER_UP;
    memset(out, 0, width * channels);
    for (gsize start = 0; start < width; start += STRETCH_PIXELS) {
        gsize end = MIN(start + STRETCH_PIXELS, width);

        if (memcmp(row + start, above + start, (end - start) * sizeof *row) == 0) {
            continue;
        }
        for (gsize x = start; x < end; x++) {
            guint32 pixel = straighten(row[x]);
            guint32 old = straighten(above[x]);
            guint8 *at = out + x * channels;

            at[0] = (guint8)((pixel >> 16) - (old >> 16));
            at[1] = (guint8)((pixel >> 8) - (old >> 8));
            at[2] = (guint8)(pixel - old);
            if (channels == 4) {
                at[3] = (guint8)((pixel >> 24) - (old >> 24));
            }
        }
    }
}

typedef struct {
    struct isal_zstream stream;
    guint8 workspace[ISAL_DEF_LVL1_SMALL];
    guint8 chunk[CHUNK_BYTES];
} Packer;

static void
pack_row(GString *out, Packer *packer)
{
    struct isal_zstream *stream = &packer->stream;

    for (gboolean is_done = FALSE; !is_done;) {
        isal_deflate(stream);

        gboolean has_ended = stream->internal_state.state == ZSTATE_END;

        is_done = stream->end_of_stream ? has_ended : stream->avail_in == 0;
        if (stream->avail_out == 0 || has_ended) {
            append_chunk(out, "IDAT", packer->chunk, CHUNK_BYTES - stream->avail_out);
            stream->next_out = packer->chunk;
            stream->avail_out = CHUNK_BYTES;
        }
    }
}

static void
append_pixels(GString *out, cairo_surface_t *image, gsize channels)
{
    gsize width = (gsize)cairo_image_surface_get_width(image);
    gsize height = (gsize)cairo_image_surface_get_height(image);
    const guint32 *row = (const guint32 *)cairo_image_surface_get_data(image);
    g_autofree guint32 *blank = g_new0(guint32, width);
    g_autofree guint8 *filtered = g_malloc(1 + width * channels);
    g_autofree Packer *packer = g_new0(Packer, 1);
    struct isal_zstream *stream = &packer->stream;

    isal_deflate_init(stream);
    stream->gzip_flag = IGZIP_ZLIB;
    stream->level = 1;
    stream->level_buf = packer->workspace;
    stream->level_buf_size = sizeof packer->workspace;
    stream->next_out = packer->chunk;
    stream->avail_out = CHUNK_BYTES;
    for (gsize y = 0; y < height; y++, row += width) {
        filter_row(filtered, row, y > 0 ? row - width : blank, width, channels);
        stream->next_in = filtered;
        stream->avail_in = (guint32)(1 + width * channels);
        stream->end_of_stream = y + 1 == height;
        pack_row(out, packer);
    }
    append_chunk(out, "IEND", "", 0);
}

gboolean
pp_png_append_scene(GString *out, const PpScene *scene, const PpWriteJob *job, GError **error)
{
    double scale = job->dpi / 72;
    double width = MAX(round(scene->width * scale), 1);
    double height = MAX(round(scene->height * scale), 1);

    if (MAX(width, height) > PP_MAX_IMAGE_PIXELS) {
        return pp_fail(error, PP_ERROR_LIMIT,
                       "a PNG of %s by %s px is past the limit of 16,384 px a side; lower --dpi or "
                       "--top, or write a PDF",
                       pp_fixed(width, 0).text, pp_fixed(height, 0).text);
    }
    g_autoptr(cairo_surface_t) image =
        cairo_image_surface_create(CAIRO_FORMAT_ARGB32, (int)width, (int)height);
    g_autoptr(cairo_t) cairo = cairo_create(image);
    cairo_scale(cairo, scale, scale);

    g_autoptr(PpPainter) painter = pp_painter_new(cairo, job->theme, job->typesetter);
    if (!job->is_transparent) {
        pp_paint_paper(painter, scene);
    }
    pp_paint_scene(painter, scene);
    cairo_surface_flush(image);
    if (!pp_cairo_succeeded(cairo_status(cairo), error)) {
        return FALSE;
    }
    append_header(out, (guint32)width, (guint32)height, job);
    append_pixels(out, image, job->is_transparent ? 4 : 3);
    return TRUE;
}

static gboolean
write_png(const PpWriteJob *job, GString *out, GError **error)
{
    g_autoptr(PpScene) scene = pp_unroll(job->document, job->theme, job->typesetter);

    return pp_png_append_scene(out, scene, job, error);
}

const PpWriter pp_png_writer = {
    .extension = "png",
    .needs_document = TRUE,
    .medium = PP_MEDIUM_IMAGE,
    .write = write_png,
};
