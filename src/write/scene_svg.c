/* Cairo's SVG surface has no live text, and its ids repeat in every file. */
#include "write/scene_svg.h"

#include "layout/pages.h"
#include "write/markup.h"
#include "write/svg_glyphs.h"
#include "write/web_fonts.h"
#include "write/writer.h"

typedef struct {
    GString *out;
    const PpSvgOptions *options;
    PpSvgGlyphs *outlines;
    GArray *glyphs;
    char *families[2]; /* of text and of code */
} Svg;

static void
add_number(GString *out, const char *name, double value)
{
    g_string_append_c(out, ' ');
    g_string_append(out, name);
    g_string_append(out, "=\"");
    g_string_append(out, pp_compact(value, 2).text);
    g_string_append_c(out, '"');
}

static void
add_paint(const Svg *svg, const PpMark *mark)
{
    gboolean is_stroke = mark->kind != PP_MARK_TEXT && mark->weight > 0;
    double dashes[2];

    if (svg->options->mode != PP_SVG_STYLED_BY_PAGE) {
        g_string_append_printf(svg->out, " %s=\"#%06x\"", is_stroke ? "stroke" : "fill",
                               svg->options->theme->colors[mark->ink]);
    } else if (mark->kind == PP_MARK_TEXT) {
        g_string_append_printf(svg->out, " class=\"f%d t%d\"", mark->ink, mark->variant);
    } else {
        g_string_append_printf(svg->out, " class=\"%c%d\"", is_stroke ? 's' : 'f', mark->ink);
    }
    if (!is_stroke) {
        return;
    }
    g_string_append(svg->out, mark->kind != PP_MARK_LINE ? " fill=\"none\"" : "");
    add_number(svg->out, "stroke-width", mark->weight);
    if (mark->variant != PP_DASH_NONE) {
        pp_dash_pattern(mark, dashes);
        g_string_append_printf(svg->out, " stroke-dasharray=\"%s %s\"",
                               pp_compact(dashes[0], 2).text, pp_compact(dashes[1], 2).text);
    }
}

static void
add_box(GString *out, const char *element, const PpMark *mark)
{
    g_string_append(out, element);
    add_number(out, "x", mark->x);
    add_number(out, "y", mark->y);
    add_number(out, "width", mark->width);
    add_number(out, "height", mark->height);
}

static void
add_shape(const Svg *svg, const PpMark *mark)
{
    if (mark->kind == PP_MARK_RECTANGLE) {
        add_box(svg->out, "<rect", mark);
    } else if (mark->kind == PP_MARK_CIRCLE) {
        g_string_append(svg->out, "<circle");
        add_number(svg->out, "cx", mark->x + mark->width / 2);
        add_number(svg->out, "cy", mark->y + mark->height / 2);
        add_number(svg->out, "r", mark->width / 2);
    } else {
        g_string_append(svg->out, "<line");
        add_number(svg->out, "x1", mark->x);
        add_number(svg->out, "y1", mark->y);
        add_number(svg->out, "x2", mark->x + mark->width);
        add_number(svg->out, "y2", mark->y + mark->height);
    }
    add_paint(svg, mark);
    g_string_append(svg->out, "/>\n");
}

static void
add_image(const Svg *svg, const PpMark *mark)
{
    add_box(svg->out, "<image", mark);
    g_string_append(svg->out, " xlink:href=\"");
    pp_markup_append_data_url(svg->out, "image/png", g_bytes_get_data(mark->png, NULL),
                              g_bytes_get_size(mark->png));
    g_string_append(svg->out, "\"/>\n");
}

static void
add_span(const Svg *svg, const PpMark *mark)
{
    gboolean is_code = (mark->variant & PP_STYLE_CODE) != 0;

    g_string_append(svg->out, "<tspan");
    add_number(svg->out, "font-size", mark->weight);
    add_paint(svg, mark);
    if (svg->options->mode == PP_SVG_LIVE_TEXT) {
        g_string_append_printf(svg->out, " font-family=\"%s, %s\"%s", svg->families[is_code],
                               is_code ? "'JetBrains Mono', monospace"
                                       : "'Source Sans 3', sans-serif",
                               mark->variant & PP_STYLE_STRONG ? " font-weight=\"600\"" : "");
    }
    g_string_append_c(svg->out, '>');
    pp_markup_append_text(svg->out, mark->text, -1);
    g_string_append(svg->out, "</tspan>");
}

static gboolean
goes_on_in_next_mark(const PpScene *scene, guint index)
{
    const PpMark *mark = pp_scene_mark(scene, index);
    const PpMark *next = pp_scene_mark(scene, MIN(index + 1, scene->marks->len - 1));

    return next != mark && next->kind == PP_MARK_TEXT && next->y == mark->y &&
           fabsf(mark->x + mark->width - next->x) < 0.01F;
}

/* A line in several styles is one element, so that its parts cannot collide in a program that
 * substitutes wider fonts. Returns the index of its last mark. */
static guint
add_live_text(const Svg *svg, const PpScene *scene, guint index)
{
    g_string_append(svg->out, "<text");
    add_number(svg->out, "x", pp_scene_mark(scene, index)->x);
    add_number(svg->out, "y", pp_scene_mark(scene, index)->y);
    g_string_append(svg->out,
                    svg->options->mode == PP_SVG_LIVE_TEXT ? " xml:space=\"preserve\">" : ">");
    add_span(svg, pp_scene_mark(scene, index));
    while (goes_on_in_next_mark(scene, index)) {
        add_span(svg, pp_scene_mark(scene, ++index));
    }
    g_string_append(svg->out, "</text>\n");
    return index;
}

static void
add_outlined_text(const Svg *svg, const PpMark *mark)
{
    g_string_append_printf(svg->out, "<g transform=\"translate(%s %s) scale(%s)\"",
                           pp_compact(mark->x, 2).text, pp_compact(mark->y, 2).text,
                           pp_compact(mark->weight / PP_SVG_UNITS_PER_EM, 6).text);
    add_paint(svg, mark);
    g_string_append(svg->out, "><title>");
    pp_markup_append_text(svg->out, mark->text, -1);
    g_string_append(svg->out, "</title>");
    g_array_set_size(svg->glyphs, 0);
    pp_typeset(svg->options->typesetter, mark->variant, mark->text, strlen(mark->text),
               svg->glyphs);
    for (guint i = 0; i < svg->glyphs->len; i++) {
        const PpGlyph *glyph = &g_array_index(svg->glyphs, PpGlyph, i);
        const char *id = pp_svg_glyph_id(svg->outlines, glyph);

        if (id != NULL) {
            g_string_append(g_string_append(svg->out, "<use xlink:href=\"#"), id);
            g_string_append_c(svg->out, '"');
            add_number(svg->out, "x", glyph->x * PP_SVG_UNITS_PER_EM);
            if (glyph->y != 0) {
                add_number(svg->out, "y", glyph->y * PP_SVG_UNITS_PER_EM);
            }
            g_string_append(svg->out, "/>");
        }
    }
    g_string_append(svg->out, "</g>\n");
}

static void
add_marks(const Svg *svg, const PpScene *scene)
{
    PpMark paper = { .width = (float)scene->width,
                     .height = (float)scene->height,
                     .ink = PP_INK_PAPER };

    if (!svg->options->is_transparent && svg->options->mode != PP_SVG_STYLED_BY_PAGE) {
        add_shape(svg, &paper);
    }
    for (guint i = 0; i < scene->marks->len; i++) {
        const PpMark *mark = pp_scene_mark(scene, i);

        if (mark->kind == PP_MARK_TEXT && svg->options->mode == PP_SVG_OUTLINES) {
            add_outlined_text(svg, mark);
        } else if (mark->kind == PP_MARK_TEXT) {
            i = add_live_text(svg, scene, i);
        } else if (mark->kind == PP_MARK_IMAGE) {
            add_image(svg, mark);
        } else if (mark->kind != PP_MARK_BOOKMARK) {
            add_shape(svg, mark);
        }
    }
}

/* Two scenes with the same text in the same fonts define the same things, and may share names. */
static guint
salt_of(const PpScene *scene, const PpTheme *theme)
{
    guint salt = 0;

    for (guint style = 0; style < PP_STYLE_COUNT; style++) {
        salt = 31 * salt + (guint)g_bytes_get_size(theme->fonts[style]);
    }
    for (guint i = 0; i < scene->marks->len; i++) {
        const PpMark *mark = pp_scene_mark(scene, i);

        salt =
            mark->kind == PP_MARK_TEXT ? 31 * salt + g_str_hash(mark->text) + mark->variant : salt;
    }
    return salt;
}

static void
add_opening(GString *out, const PpScene *scene, const PpSvgOptions *options)
{
    PpNumeral width = pp_compact(scene->width, 2);
    PpNumeral height = pp_compact(scene->height, 2);

    g_string_append_printf(out, "<svg role=\"img\" viewBox=\"0 0 %s %s\"", width.text, height.text);
    if (options->mode != PP_SVG_STYLED_BY_PAGE) {
        g_string_append_printf(out,
                               " width=\"%spt\" height=\"%spt\""
                               " xmlns=\"http://www.w3.org/2000/svg\""
                               " xmlns:xlink=\"http://www.w3.org/1999/xlink\"",
                               width.text, height.text);
    }
    if (options->mode == PP_SVG_LIVE_TEXT) {
        g_string_append(out, " style=\"font-variant-ligatures:none\""
                             " text-rendering=\"geometricPrecision\"");
    }
    g_string_append(out, ">\n<title>");
    pp_markup_append_text(out, options->title, -1);
    g_string_append(out, "</title>\n");
}

void
pp_svg_append_scene(GString *out, const PpScene *scene, const PpSvgOptions *options)
{
    guint salt = salt_of(scene, options->theme);
    gsize start = out->len;
    g_autoptr(GString) head = g_string_new(NULL);
    g_autoptr(PpSvgGlyphs) outlines = pp_svg_glyphs_new(salt);
    g_autoptr(GArray) glyphs = g_array_new(FALSE, FALSE, sizeof(PpGlyph));
    g_autofree char *text_family = g_strdup_printf("text-%x", salt);
    g_autofree char *code_family = g_strdup_printf("code-%x", salt);
    Svg svg = { .out = out,
                .options = options,
                .outlines = outlines,
                .glyphs = glyphs,
                .families = { text_family, code_family } };

    add_marks(&svg, scene);
    g_string_append(out, "</svg>\n");
    /* Only now is it known which glyphs are to be defined. */
    add_opening(head, scene, options);
    if (options->mode == PP_SVG_OUTLINES) {
        g_string_append_printf(head, "<defs>\n%s</defs>\n", pp_svg_glyph_definitions(outlines));
    } else if (options->mode == PP_SVG_LIVE_TEXT) {
        g_autoptr(PpWebFonts) fonts = pp_web_fonts_new();

        pp_web_fonts_use_scene(fonts, scene);
        g_string_append(head, "<style>");
        pp_web_fonts_append_css(fonts, options->theme, text_family, code_family, head);
        g_string_append(head, "</style>\n");
    }
    g_string_insert(out, (gssize)start, head->str);
}

static gboolean
write_svg(const PpWriteJob *job, GString *out, G_GNUC_UNUSED GError **error)
{
    g_autoptr(PpScene) scene = pp_unroll(job->document, job->theme, job->typesetter);
    g_autoptr(GPtrArray) figures = pp_block_collect(job->document->body, PP_BLOCK_FIGURE);
    const PpBlock *figure = job->is_lone_figure && figures->len > 0 ? figures->pdata[0] : NULL;
    PpSvgOptions options = {
        .mode = job->has_live_svg_text ? PP_SVG_LIVE_TEXT : PP_SVG_OUTLINES,
        .theme = job->theme,
        .typesetter = job->typesetter,
        .title = figure != NULL ? figure->drawing->description : job->document->title,
        .is_transparent = job->is_transparent,
    };

    pp_svg_append_scene(out, scene, &options);
    return TRUE;
}

const PpWriter pp_svg_writer = {
    .extension = "svg",
    .needs_document = TRUE,
    .medium = PP_MEDIUM_IMAGE,
    .write = write_svg,
};
