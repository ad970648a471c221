/* One HTML file that makes no request. Its look and its script are in templates/html/. */
#include "base/assets.h"
#include "write/html_page.h"
#include "write/markup.h"
#include "write/scene_svg.h"

/* Figures are laid out for both widths. The style sheet shows one, scaled to the page. */
#define WIDE_PT 510.0
#define NARROW_PT 260.0
#define ROW_GAP_PT 16.0

static void append_block(PpHtmlPage *page, const PpBlock *block, double width);

static void
append_text_element(PpHtmlPage *page, const char *tag, const PpBlock *block)
{
    static const char *const tones[] = { [PP_TONE_PLAIN] = "plain",
                                         [PP_TONE_LEAD] = "lead",
                                         [PP_TONE_NOTE] = "note",
                                         [PP_TONE_ACCENT] = "accent" };
    static const char *const alignments[] = {
        [PP_ALIGN_LEFT] = "", [PP_ALIGN_CENTER] = " center", [PP_ALIGN_RIGHT] = " right"
    };
    gboolean is_strong = block->kind != PP_BLOCK_PARAGRAPH || block->tone == PP_TONE_ACCENT;

    g_string_append_printf(page->out, "<%s class=\"%s%s\"", tag, tones[block->tone],
                           alignments[block->align]);
    if (block->kind == PP_BLOCK_HEADING) {
        g_string_append_printf(page->out, " id=\"section-%u\"", ++page->section_count);
    }
    g_string_append_c(page->out, '>');
    if (block->kind != PP_BLOCK_RULE) {
        pp_html_append_rich(page, block->text, is_strong ? PP_STYLE_STRONG : PP_STYLE_PLAIN);
        g_string_append_printf(page->out, "</%s>", tag);
    }
    g_string_append_c(page->out, '\n');
}

static void
append_list(PpHtmlPage *page, const PpBlock *list)
{
    g_string_append(page->out, list->has_bullets ? "<ul>\n" : "<ul class=\"bare\">\n");
    for (guint i = 0; i < list->children->len; i++) {
        append_text_element(page, "li", pp_block_child(list, i));
    }
    g_string_append(page->out, "</ul>\n");
}

static void
append_stat(PpHtmlPage *page, const PpBlock *stat)
{
    g_string_append(page->out, "<div class=\"stat\">");
    append_text_element(page, "div", stat);
    pp_html_append_rich(page, stat->detail, PP_STYLE_PLAIN);
    g_string_append(page->out, "</div>\n");
}

static void
append_code(PpHtmlPage *page, const PpBlock *code)
{
    g_string_append(page->out, "<pre tabindex=\"0\">");
    pp_html_append_rich(page, code->text, PP_STYLE_CODE);
    g_string_append(page->out, "</pre>\n");
}

static void
append_image(PpHtmlPage *page, const PpBlock *image)
{
    static const char *const alignments[] = {
        [PP_ALIGN_LEFT] = "left", [PP_ALIGN_CENTER] = "center", [PP_ALIGN_RIGHT] = "right"
    };
    g_autofree char *description = pp_rich_plain(image->text);

    g_string_append_printf(page->out, "<p class=\"%s\"><img", alignments[image->align]);
    pp_html_append_attribute(page, "alt", description);
    if (image->height > 0) {
        g_string_append_printf(page->out, " style=\"height:calc(%s*var(--point))\"",
                               pp_compact(image->height, 1).text);
    }
    g_string_append(page->out, " src=\"");
    pp_markup_append_data_url(page->out, "image/png", g_bytes_get_data(image->png, NULL),
                              g_bytes_get_size(image->png));
    g_string_append(page->out, "\"></p>\n");
}

static void
append_drawing(PpHtmlPage *page, const PpDrawing *drawing, const char *class, double width)
{
    const PpWriteJob *job = page->job;
    PpFrame frame = pp_job_frame(job, width);
    PpSvgOptions options = { .mode = PP_SVG_STYLED_BY_PAGE,
                             .theme = job->theme,
                             .typesetter = job->typesetter,
                             .title = drawing->description,
                             .is_transparent = TRUE };

    /* The style sheet's text has one size, whatever paper the template names. */
    frame.type = job->theme->scales[PP_SCALE_PAGE];

    g_autoptr(PpScene) scene = drawing->draw(drawing, &frame);

    pp_web_fonts_use_scene(page->fonts, scene);
    g_string_append_printf(page->out, "<div class=\"%s\">", class);
    pp_svg_append_scene(page->out, scene, &options);
    g_string_append(page->out, "</div>\n");
}

static void
append_figure(PpHtmlPage *page, const PpDrawing *drawing, double width)
{
    g_string_append(page->out, "<figure>\n");
    append_drawing(page, drawing, "wide", width);
    append_drawing(page, drawing, "narrow", NARROW_PT);
    g_string_append(page->out, "</figure>\n");
}

static void
append_row(PpHtmlPage *page, const PpBlock *row, double width)
{
    double total_weight = 0;
    double room = width - ROW_GAP_PT * ((double)row->children->len - 1);

    for (guint i = 0; i < row->children->len; i++) {
        total_weight += pp_block_child(row, i)->weight;
    }
    g_string_append(page->out, "<div class=\"row\">\n");
    for (guint i = 0; i < row->children->len; i++) {
        const PpBlock *child = pp_block_child(row, i);
        double share = total_weight > 0 ? child->weight / total_weight : 1;

        g_string_append_printf(page->out, "<div%s style=\"--weight:%s\">",
                               child->kind == PP_BLOCK_STAT ? " class=\"half\"" : "",
                               pp_compact(100 * share, 2).text);
        append_block(page, child, MAX(room * share, NARROW_PT / 2));
        g_string_append(page->out, "</div>\n");
    }
    g_string_append(page->out, "</div>\n");
}

static void
append_block(PpHtmlPage *page, const PpBlock *block, double width)
{
    static const char *const headings[] = { "h1", "h2", "h3" };

    switch (block->kind) {
    case PP_BLOCK_HEADING:
        append_text_element(page, headings[CLAMP(block->level, 1, 3) - 1], block);
        break;
    case PP_BLOCK_PARAGRAPH:
    case PP_BLOCK_RULE:
        append_text_element(page, block->kind == PP_BLOCK_RULE ? "hr" : "p", block);
        break;
    case PP_BLOCK_LIST:
        append_list(page, block);
        break;
    case PP_BLOCK_STAT:
        append_stat(page, block);
        break;
    case PP_BLOCK_CODE:
        append_code(page, block);
        break;
    case PP_BLOCK_TABLE:
        pp_html_append_table(page, block->table);
        break;
    case PP_BLOCK_FIGURE:
        append_figure(page, block->drawing, width);
        break;
    case PP_BLOCK_IMAGE:
        append_image(page, block);
        break;
    case PP_BLOCK_ROW:
        append_row(page, block, width);
        break;
    case PP_BLOCK_PAGE_BREAK:
        g_string_append(page->out, "<div class=\"page-break\"></div>\n");
        break;
    default:
        for (guint i = 0; i < block->children->len; i++) {
            append_block(page, pp_block_child(block, i), width);
        }
    }
}

static void
append_landmark(PpHtmlPage *page, const char *tag, const PpBlock *stack)
{
    if (stack->children->len > 0) {
        g_string_append_printf(page->out, "<%s>\n", tag);
        append_block(page, stack, WIDE_PT);
        g_string_append_printf(page->out, "</%s>\n", tag);
    }
}

static void
append_colors(GString *css, const PpTheme *theme)
{
    guint32 paper = theme->colors[PP_INK_PAPER];
    gboolean is_dark = pp_color_contrast(paper, 0xFFFFFF) > pp_color_contrast(paper, 0);

    g_string_append_printf(css, ":root{color-scheme:%s", is_dark ? "dark" : "light");
    for (guint ink = 0; ink < PP_INK_COUNT; ink++) {
        g_string_append_printf(css, ";--ink%u:#%06x", ink, theme->colors[ink]);
    }
    g_string_append(css, "}\n");
}

static void
append_style(GString *css, const PpHtmlPage *page)
{
    static const char *const ink_names[PP_INK_SERIES] = {
        [PP_INK_TEXT] = "ink",
        [PP_INK_MUTED] = "muted",
        [PP_INK_PAPER] = "paper",
        [PP_INK_RULE] = "rule",
        [PP_INK_HAIRLINE] = "hairline",
        [PP_INK_ACCENT] = "accent",
        [PP_INK_ACCENT_PALE] = "accent-pale",
        [PP_INK_PRIMARY] = "primary",
        [PP_INK_PRIMARY_DEEP] = "primary-deep",
        [PP_INK_PRIMARY_PALE] = "primary-pale",
        [PP_INK_NEUTRAL] = "neutral",
        [PP_INK_NEUTRAL_DEEP] = "neutral-deep",
        [PP_INK_NEUTRAL_PALE] = "neutral-pale",
    };
    const PpWriteJob *job = page->job;

    append_colors(css, job->theme);
    if (job->dark_theme != NULL) {
        g_string_append(css, "@media screen and (prefers-color-scheme:dark){");
        append_colors(css, job->dark_theme);
        g_string_append(css, "}\n");
    }
    g_string_append(css, ":root{");
    for (guint ink = 0; ink < PP_INK_SERIES; ink++) {
        g_string_append_printf(css, "--%s:var(--ink%u);", ink_names[ink], ink);
    }
    g_string_append(css, "}\n");
    g_string_append(css, pp_asset_find("templates/html/report.css")->data);
    for (guint ink = 0; ink < PP_INK_COUNT; ink++) {
        g_string_append_printf(css, ".f%u{color:var(--ink%u);fill:currentColor}", ink, ink);
        g_string_append_printf(css, ".s%u{stroke:var(--ink%u)}", ink, ink);
    }
    g_string_append_c(css, '\n');
    pp_web_fonts_append_css(page->fonts, job->theme, "Report Text", "Report Code", css);
}

/* The policy lets no script run but this one, and lets nothing be fetched. */
static void
append_policy(GString *out, const PpAsset *script)
{
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
    guint8 digest[32];
    gsize size = sizeof digest;

    g_checksum_update(checksum, (const guchar *)script->data, (gssize)pp_asset_size(script));
    g_checksum_get_digest(checksum, digest, &size);

    g_autofree char *hash = g_base64_encode(digest, size);

    g_string_append_printf(out,
                           "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src "
                           "'none'; script-src 'sha256-%s'; style-src 'unsafe-inline'; img-src "
                           "data:; font-src data:; base-uri 'none'; form-action 'none'\">\n",
                           hash);
}

static void
append_head(GString *out, const PpHtmlPage *page, const PpAsset *script)
{
    const char *title = page->job->document->title;

    g_string_append(out, "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n");
    append_policy(out, script);
    /* Without an icon of its own, a browser would ask the server for one. */
    g_string_append(out,
                    "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
                    "<meta name=\"generator\" content=\"perfplate\">\n"
                    "<link rel=\"icon\" href=\"data:,\">\n<title>");
    pp_markup_append_text(out, *title != '\0' ? title : "Report", -1);
    g_string_append(out, "</title>\n<style>\n");
    append_style(out, page);
    g_string_append(out, "</style>\n</head>\n<body>\n");
}

static gboolean
write_html(const PpWriteJob *job, GString *out, G_GNUC_UNUSED GError **error)
{
    g_autoptr(GString) head = g_string_new(NULL);
    g_autoptr(PpWebFonts) fonts = pp_web_fonts_new();
    PpHtmlPage page = { .job = job, .out = out, .fonts = fonts };
    const PpAsset *script = pp_asset_find("templates/html/tables.js");

    append_landmark(&page, "header", job->document->header);
    append_landmark(&page, "main", job->document->body);
    append_landmark(&page, "footer", job->document->footer);
    if (page.needs_script) {
        /* The script's own characters cover the words of its controls. */
        pp_web_fonts_use(fonts, PP_STYLE_PLAIN, script->data);
        g_string_append(g_string_append(out, "<script>"), script->data);
        g_string_append(out, "</script>\n");
    }
    g_string_append(out, "</body>\n</html>\n");
    /* Only now is it known which characters the fonts must hold. */
    append_head(head, &page, script);
    g_string_prepend(out, head->str);
    return TRUE;
}

const PpWriter pp_html_writer = {
    .extension = "html", .needs_document = TRUE, .medium = PP_MEDIUM_SCREEN, .write = write_html
};
