/* Markdown for GitHub and GitLab. They strip inline images, so figures are files beside it. */
#include "write/markdown_inline.h"
#include "write/monospace.h"
#include "write/plain_table.h"
#include "write/scene_png.h"

enum {
    FIGURE_WIDTH_PT = 510,
    FIGURE_MARGIN_PT = 8, /* keeps its text off the edge on a page of another colour */
    BAR_WIDTH = 10,
};

typedef struct {
    const PpWriteJob *job;
    GString *out;
    guint image_count;
} Markdown;

static void
start_block(GString *out)
{
    g_string_append(out, out->len > 0 ? "\n" : "");
}

static void
append_line(GString *out, const char *lead, const char *rich, PpStyle base)
{
    g_string_append(out, lead);
    pp_markdown_append_rich(out, rich, base, PP_MARKDOWN_LINE);
    g_string_append_c(out, '\n');
}

static void
append_table_header(GString *out, const PpTable *table, const GArray *columns)
{
    g_autoptr(GString) rule = g_string_new(NULL);

    for (guint i = 0; i < columns->len; i++) {
        const PpTableColumn *column =
            pp_table_column(table, g_array_index(columns, PpFittedColumn, i).index);

        g_string_append(out, "| ");
        pp_markdown_append_rich(out, table->has_header ? column->label : "", PP_STYLE_PLAIN,
                                PP_MARKDOWN_CELL);
        /* Bars have a column of their own, so that they start in line. */
        g_string_append(out, column->kind == PP_CELLS_BAR ? " | " : " ");
        g_string_append(rule, pp_column_is_numeric(column) ? "|--:" : "|:--");
        g_string_append(rule, column->kind == PP_CELLS_BAR ? "|:--" : "");
    }
    g_string_append_printf(out, "|\n%s|\n", rule->str);
}

static void
append_cell(GString *out, const PpTable *table, guint row, guint column, PpBarRange range)
{
    g_autofree char *rich = pp_cell_wording(table, row, column);
    gboolean is_strong = pp_row_is_strong(pp_table_row(table, row)) &&
                         pp_table_column(table, column)->kind != PP_CELLS_PROSE;

    g_string_append(out, "| ");
    pp_append_repeated(out, "&emsp;", pp_cell_indent(table, row, column));
    pp_markdown_append_rich(out, rich, is_strong ? PP_STYLE_STRONG : PP_STYLE_PLAIN,
                            PP_MARKDOWN_CELL);
    if (pp_table_column(table, column)->kind == PP_CELLS_BAR) {
        g_string_append(out, " | ");
        pp_append_block_bar(out, table, pp_table_cell(table, row, column), range, BAR_WIDTH);
    }
    g_string_append_c(out, ' ');
}

static void
append_table(GString *out, const PpTable *table)
{
    g_autoptr(GArray) columns = pp_measure_columns(table, BAR_WIDTH);
    g_autofree PpBarRange *ranges = g_new(PpBarRange, columns->len);
    g_autofree char *footnote = pp_table_footnote(table);

    for (guint i = 0; i < columns->len; i++) {
        ranges[i] = pp_table_bar_range(table, g_array_index(columns, PpFittedColumn, i).index);
    }
    if (columns->len > 0) {
        start_block(out);
        append_table_header(out, table, columns);
        for (guint row = 0; row < table->rows->len; row++) {
            for (guint i = 0; i < columns->len; i++) {
                append_cell(out, table, row, g_array_index(columns, PpFittedColumn, i).index,
                            ranges[i]);
            }
            g_string_append(out, "|\n");
        }
    }
    if (footnote != NULL) {
        start_block(out);
        append_line(out, "", footnote, PP_STYLE_PLAIN);
    }
}

/* Takes over `png`. */
static void
attach_image(Markdown *markdown, const char *name, const char *description, GBytes *png)
{
    PpAttachment *attachment = g_new(PpAttachment, 1);

    attachment->bytes = png;
    attachment->path =
        g_strdup_printf("%s-figures/%u-%s.png", markdown->job->stem, ++markdown->image_count, name);
    g_ptr_array_add(markdown->job->attachments, attachment);

    g_autofree char *url = g_uri_escape_string(attachment->path, "/", FALSE);

    start_block(markdown->out);
    g_string_append(markdown->out, "![");
    pp_markdown_append_rich(markdown->out, description, PP_STYLE_PLAIN, PP_MARKDOWN_LINE);
    g_string_append_printf(markdown->out, "](%s)\n", url);
}

static gboolean
append_figure(Markdown *markdown, const PpDrawing *drawing, GError **error)
{
    const PpWriteJob *job = markdown->job;

    if (job->stem == NULL) {
        g_autoptr(PpTable) rows = pp_job_tabulate(job, drawing);

        append_table(markdown->out, rows);
        return TRUE;
    }
    const PpPageSetup *page = &job->document->page;
    gboolean has_own_width = job->is_lone_figure || page->scale == PP_SCALE_SLIDE;
    PpFrame frame =
        pp_job_frame(job, has_own_width ? page->width - 2 * page->margin : FIGURE_WIDTH_PT);
    g_autoptr(PpScene) figure = drawing->draw(drawing, &frame);
    g_autoptr(PpScene) framed = pp_scene_new(figure->width + 2 * FIGURE_MARGIN_PT);
    g_autoptr(GString) png = g_string_new(NULL);

    pp_scene_place(framed, figure, FIGURE_MARGIN_PT, FIGURE_MARGIN_PT);
    framed->height = figure->height + 2 * FIGURE_MARGIN_PT;
    if (!pp_png_append_scene(png, framed, job, error)) {
        return FALSE;
    }
    attach_image(markdown, drawing->name, drawing->description,
                 g_string_free_to_bytes(g_steal_pointer(&png)));
    return TRUE;
}

static void
append_text_block(GString *out, const PpBlock *block)
{
    static const char *const heading_leads[] = { "# ", "## ", "### " };

    start_block(out);
    if (block->kind == PP_BLOCK_HEADING) {
        append_line(out, heading_leads[CLAMP(block->level, 1, 3) - 1], block->text, PP_STYLE_PLAIN);
    } else if (block->kind == PP_BLOCK_CODE) {
        g_autofree char *code = pp_rich_plain(block->text);
        g_autofree char *fence = pp_markdown_fence(code, 3);

        g_string_append_printf(out, "%stext\n%s\n%s\n", fence, code, fence);
    } else if (block->kind == PP_BLOCK_LIST) {
        for (guint i = 0; i < block->children->len; i++) {
            append_line(out, "- ", pp_block_child(block, i)->text, PP_STYLE_PLAIN);
        }
    } else {
        append_line(out, "", block->text,
                    block->tone == PP_TONE_ACCENT ? PP_STYLE_STRONG : PP_STYLE_PLAIN);
    }
}

static gboolean
append_block(Markdown *markdown, const PpBlock *block, GError **error)
{
    switch (block->kind) {
    case PP_BLOCK_HEADING:
    case PP_BLOCK_PARAGRAPH:
    case PP_BLOCK_CODE:
    case PP_BLOCK_LIST:
        append_text_block(markdown->out, block);
        return TRUE;
    case PP_BLOCK_STAT: {
        g_autofree char *stat = g_strdup_printf(PP_STRONG("%s") " %s", block->text, block->detail);

        append_line(markdown->out, "- ", stat, PP_STYLE_PLAIN);
        return TRUE;
    }
    case PP_BLOCK_TABLE:
        append_table(markdown->out, block->table);
        return TRUE;
    case PP_BLOCK_FIGURE:
        return append_figure(markdown, block->drawing, error);
    case PP_BLOCK_IMAGE:
        if (markdown->job->stem != NULL) {
            attach_image(markdown, "image", block->text, g_bytes_ref(block->png));
        }
        return TRUE;
    default:
        for (guint i = 0; i < block->children->len; i++) {
            if (pp_opens_run_of_stats(block, i)) {
                start_block(markdown->out);
            }
            if (!append_block(markdown, pp_block_child(block, i), error)) {
                return FALSE;
            }
        }
        return TRUE;
    }
}

static gboolean
write_markdown(const PpWriteJob *job, GString *out, GError **error)
{
    Markdown markdown = { .job = job, .out = out };

    return append_block(&markdown, job->document->header, error) &&
           append_block(&markdown, job->document->body, error) &&
           append_block(&markdown, job->document->footer, error);
}

const PpWriter pp_markdown_writer = {
    .extension = "md", .needs_document = TRUE, .medium = PP_MEDIUM_TEXT, .write = write_markdown
};
