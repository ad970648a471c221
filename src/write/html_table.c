/* A table that reads whole as it stands, with the attributes that templates/html/tables.js needs
 * to sort, filter and fold it. */
#include "write/html_page.h"
#include "write/plain_table.h"

/* A longer text wraps, so that it does not push the numbers out of sight. */
#define MAX_UNWRAPPED_BYTES 28
/* Optional columns come after the numbers, where wrapping would only make the rows tall. */
#define MAX_UNWRAPPED_OPTIONAL_BYTES 200
#define MAX_UNSCROLLED_ROWS 45

typedef struct {
    PpBarRange range;
    guint text_width; /* characters to keep free after the longest bar */
} Bars;

typedef struct {
    PpHtmlPage *page;
    const PpTable *table;
    gboolean is_tree;
    Bars *bars; /* by column */
} HtmlTable;

static void
open_cell(const HtmlTable *html, const char *tag, const PpTableColumn *column)
{
    static const char *const kinds[] = {
        [PP_CELLS_TEXT] = "text", [PP_CELLS_PROSE] = "prose", [PP_CELLS_NUMBER] = "num",
        [PP_CELLS_BAR] = "bar",   [PP_CELLS_DOTS] = "num",
    };
    GString *out = html->page->out;

    g_string_append(g_string_append(out, tag), " class=\"");
    g_string_append(g_string_append(out, kinds[column->kind]), column->is_small ? " small" : "");
}

static void
append_header(const HtmlTable *html)
{
    GString *out = html->page->out;

    g_string_append(out, "<thead><tr>");
    for (guint i = 0; i < html->table->columns->len; i++) {
        const PpTableColumn *column = pp_table_column(html->table, i);

        open_cell(html, "<th scope=\"col\"", column);
        g_string_append(out, column->is_hidden ? "\" data-optional" : "\"");
        if (column->drop_order > 0) {
            g_string_append_printf(out, " data-drop=\"%u\"", column->drop_order);
        }
        g_string_append_c(out, '>');
        pp_html_append_rich(html->page, column->label, PP_STYLE_STRONG);
        /* The column chooser repeats it in the regular weight. */
        pp_web_fonts_use(html->page->fonts, PP_STYLE_PLAIN, column->label);
        g_string_append(out, "</th>");
    }
    g_string_append(out, "</tr></thead>\n");
}

static void
append_segment(const HtmlTable *html, const PpSegment *segment, double share, gboolean is_cut)
{
    static const char *const fills[] = {
        [PP_FILL_SOLID] = "", [PP_FILL_OUTLINED] = " outlined", [PP_FILL_HATCHED] = " hatched"
    };
    GString *out = html->page->out;

    g_string_append_printf(out, "<i class=\"f%u%s%s%s\" style=\"--share:%s", segment->ink,
                           fills[segment->fill], segment->is_parted ? " parted" : "",
                           is_cut ? " cut" : "", pp_compact(share, 4).text);
    if (segment->fill == PP_FILL_OUTLINED) {
        g_string_append_printf(out, ";--edge:var(--ink%u)", segment->edge);
    }
    g_string_append_c(out, '"');
    if (segment->label != NULL) {
        g_autofree char *label = pp_rich_plain(segment->label);

        pp_html_append_attribute(html->page, "title", label);
    }
    g_string_append(out, "></i>");
}

static void
append_bar(const HtmlTable *html, const PpCell *cell, const Bars *bars)
{
    double start =
        (bars->range.left - pp_cell_bar_length(html->table, cell, -1)) / bars->range.span;
    double used = fmax(start, 0);

    if (start > 0) {
        append_segment(html, &(PpSegment){ .ink = PP_INK_PAPER }, start, FALSE);
    }
    for (int sign = -1; sign <= 1; sign += 2) {
        for (guint i = 0; i < cell->segment_count; i++) {
            const PpSegment *segment = pp_cell_segment(html->table, cell, i);
            double whole = sign * segment->value / bars->range.span;
            double share = fmin(whole, 1 - used);

            if (share > 0) {
                append_segment(html, segment, share, whole > share + 0.001);
                used += share;
            }
        }
    }
}

static void
append_tree_marks(const HtmlTable *html, const PpTableRow *row)
{
    static const char *const nodes[] = { [PP_NODE_NONE] = "none",
                                         [PP_NODE_OPEN] = "open",
                                         [PP_NODE_LEAF] = "leaf",
                                         [PP_NODE_FOLDED] = "several" };
    const char *doubt = pp_row_doubt(row);

    if (row->depth > 0) {
        g_string_append_printf(html->page->out, "<i class=\"node %s %s\"></i>", nodes[row->node],
                               doubt != NULL ? doubt : "certain");
    }
}

static void
append_cell_text(const HtmlTable *html, const PpCell *cell, PpStyle base)
{
    GString *out = html->page->out;

    if (cell->link != NULL) {
        g_string_append(out, "<a");
        pp_html_append_attribute(html->page, "href", cell->link);
        g_string_append_c(out, '>');
    }
    pp_html_append_rich(html->page, cell->text != NULL ? cell->text : "", base);
    g_string_append(out, cell->link != NULL ? "</a>" : "");
}

static void
append_cell_start(const HtmlTable *html, const PpTableColumn *column, const PpCell *cell,
                  gboolean is_tree_cell)
{
    GString *out = html->page->out;
    gsize longest = column->is_hidden ? MAX_UNWRAPPED_OPTIONAL_BYTES : MAX_UNWRAPPED_BYTES;
    gboolean is_long = cell->text != NULL && strlen(cell->text) > longest;

    open_cell(html, "<td", column);
    g_string_append(g_string_append(out, is_long ? " long" : ""), is_tree_cell ? " tree" : "");
    if (cell->ink != PP_INK_TEXT) {
        g_string_append_printf(out, " f%u", cell->ink);
    }
    g_string_append_c(out, '"');
    if (html->table->is_data && isfinite(cell->value)) {
        g_string_append(g_string_append(out, " data-value=\""), pp_raw_number(cell->value).text);
        g_string_append_c(out, '"');
    }
    if (cell->full != NULL) {
        pp_html_append_attribute(html->page, "title", cell->full);
    }
    g_string_append_c(out, '>');
}

static void
append_cell(const HtmlTable *html, guint row, guint index)
{
    const PpTableColumn *column = pp_table_column(html->table, index);
    const PpTableRow *shape = pp_table_row(html->table, row);
    const PpCell *cell = pp_table_cell(html->table, row, index);
    gboolean is_tree_cell = html->is_tree && index == html->table->tree_column;
    gboolean is_strong = shape->kind == PP_ROW_HEAD || shape->kind == PP_ROW_TOTAL;
    GString *out = html->page->out;

    append_cell_start(html, column, cell, is_tree_cell);
    if (is_tree_cell) {
        append_tree_marks(html, shape);
    }
    if (column->kind == PP_CELLS_BAR) {
        g_string_append_printf(out, "<div style=\"--text:%uch\">", html->bars[index].text_width);
        append_bar(html, cell, &html->bars[index]);
        g_string_append(out, "<span>");
    }
    append_cell_text(html, cell, is_strong ? PP_STYLE_STRONG : PP_STYLE_PLAIN);
    g_string_append(out, column->kind == PP_CELLS_BAR ? "</span></div>" : "");
    if (is_tree_cell && pp_row_doubt(shape) != NULL) {
        g_string_append_printf(out, " <small>%s</small>", pp_row_doubt(shape));
    }
    g_string_append(out, "</td>");
}

static void
append_row(const HtmlTable *html, guint row)
{
    static const char *const openings[] = {
        [PP_ROW_PLAIN] = "<tr",
        [PP_ROW_FOCUS] = "<tr class=\"focus\"",
        [PP_ROW_HEAD] = "<tr class=\"head\"",
        [PP_ROW_REST] = "<tr class=\"rest\"",
        [PP_ROW_TOTAL] = "<tr class=\"total\"",
    };
    const PpTableRow *shape = pp_table_row(html->table, row);
    GString *out = html->page->out;

    g_string_append(out, openings[shape->kind]);
    if (shape->depth > 0) {
        g_string_append_printf(out, " data-depth=\"%u\" style=\"--depth:%u\"", shape->depth,
                               shape->depth);
    }
    g_string_append_c(out, '>');
    for (guint i = 0; i < html->table->columns->len; i++) {
        append_cell(html, row, i);
    }
    g_string_append(out, "</tr>\n");
}

void
pp_html_append_table(PpHtmlPage *page, const PpTable *table)
{
    g_autofree Bars *bars = g_new0(Bars, table->columns->len);
    HtmlTable html = {
        .page = page, .table = table, .is_tree = pp_table_is_tree(table), .bars = bars
    };
    g_autofree char *footnote = pp_table_footnote(table);

    for (guint i = 0; i < table->columns->len; i++) {
        if (pp_table_column(table, i)->kind == PP_CELLS_BAR) {
            bars[i] = (Bars){ .range = pp_table_bar_range(table, i),
                              .text_width = pp_widest_cell(table, i) + 1 };
        }
    }
    page->needs_script = page->needs_script || table->is_data;
    /* A box that scrolls must take the focus, or a keyboard could not scroll it. */
    g_string_append_printf(page->out, "<div class=\"table%s\"><div class=\"scroll%s\"%s><table>\n",
                           table->is_data ? " data" : "",
                           table->rows->len > MAX_UNSCROLLED_ROWS ? " tall" : "",
                           table->is_data ? " tabindex=\"0\"" : "");
    if (table->has_header) {
        append_header(&html);
    }
    g_string_append(page->out, "<tbody>\n");
    for (guint row = 0; row < table->rows->len; row++) {
        append_row(&html, row);
    }
    g_string_append(page->out, "</tbody></table></div>\n");
    if (footnote != NULL) {
        g_string_append(page->out, "<p class=\"note\">");
        pp_html_append_rich(page, footnote, PP_STYLE_PLAIN);
        g_string_append(page->out, "</p>\n");
    }
    g_string_append(page->out, "</div>\n");
}
