#include "read/oneview/page.h"

#include <libxml/HTMLparser.h>
#include <libxml/SAX2.h>

#include "base/xml.h"

/* The parser searches all open elements at each end tag. */
#define MAX_OPEN_ELEMENTS 512

/* The whole text of a cut cell, or a loop's regions, is in the tooltip of a span in that cell. */
typedef struct {
    PpPageTable *table;
    guint row, column;
    gsize start, end;  /* of the span in the cell's text */
    const char *title; /* old pages hold the tooltip there */
    guint64 index;     /* newer ones in a script's array */
} Tooltip;

typedef struct {
    PpPage *page;
    const char *path;
    guint open_elements;
    GPtrArray *open_tables;

    PpRow row;
    GArray *cells; /* of that row */
    gboolean is_in_row, is_in_cell, is_in_heading, is_in_script;
    GString *text; /* of the cell or heading */
    GString *script;

    Tooltip tooltip; /* of the open span, if its table is set */
    GArray *tooltips;
    GPtrArray *tooltip_texts;
} Parse;

static Parse *
parse_of(void *parser)
{
    return ((htmlParserCtxt *)parser)->_private;
}

static const char *
attribute(const xmlChar **attributes, const char *name)
{
    for (; attributes != NULL && attributes[0] != NULL; attributes += 2) {
        if (strcmp((const char *)attributes[0], name) == 0 && attributes[1] != NULL) {
            return (const char *)attributes[1];
        }
    }
    return "";
}

static PpPageTable *
open_table(const Parse *parse)
{
    return parse->open_tables->len > 0 ? parse->open_tables->pdata[parse->open_tables->len - 1]
                                       : NULL;
}

static PpCell
take_text(Parse *parse)
{
    gsize length = parse->text->len;

    while (length > 0 && g_ascii_isspace(parse->text->str[length - 1])) {
        length--;
    }
    PpCell cell = {
        g_string_chunk_insert_len(parse->page->strings, parse->text->str, (gssize)length), length
    };

    g_string_truncate(parse->text, 0);
    return cell;
}

static void
end_cell(Parse *parse)
{
    if (parse->is_in_cell) {
        PpCell cell = take_text(parse);

        g_array_append_val(parse->cells, cell);
    }
    parse->is_in_cell = FALSE;
    parse->tooltip.table = NULL;
}

static void
end_row(Parse *parse)
{
    end_cell(parse);
    if (parse->is_in_row && parse->cells->len > 0) {
        gpointer cells = g_memdup2(parse->cells->data, parse->cells->len * sizeof(PpCell));

        parse->row.cells = (PpCells){ pp_arena_keep(parse->page->arena, cells), parse->cells->len };
        g_array_append_val(open_table(parse)->rows, parse->row);
    }
    g_array_set_size(parse->cells, 0);
    parse->is_in_row = FALSE;
}

/* The id _tr_173_1_2 is that of the second loop of the first function of table 173. */
static guint
depth_of(const char *id)
{
    guint depth = 0;

    if (!g_str_has_prefix(id, "_tr_")) {
        return 0;
    }
    for (id += strlen("_tr_"); *id == '_' || g_ascii_isdigit(*id); id++) {
        depth += *id == '_';
    }
    return *id == '\0' ? depth : 0;
}

static void
start_row(Parse *parse, const char *id, int line)
{
    end_row(parse);
    parse->is_in_row = open_table(parse) != NULL;
    parse->row = (PpRow){ .place = { parse->path, (gsize)line }, .depth = depth_of(id) };
}

static void
table_free(gpointer data)
{
    g_array_unref(((PpPageTable *)data)->rows);
    g_free(data);
}

static void
start_table(Parse *parse, const char *id)
{
    GPtrArray *headings = parse->page->headings;
    PpPageTable *table = g_new(PpPageTable, 1);

    end_row(parse);
    *table = (PpPageTable){
        .id = g_string_chunk_insert(parse->page->strings, id),
        .heading = headings->len > 0 ? headings->pdata[headings->len - 1] : "",
        .rows = g_array_new(FALSE, FALSE, sizeof(PpRow)),
    };
    g_ptr_array_add(parse->page->tables, table);
    g_ptr_array_add(parse->open_tables, table);
}

static void
start_span(Parse *parse, const xmlChar **attributes)
{
    const char *title = attribute(attributes, "title");
    const char *index = attribute(attributes, "tooltip_id");

    /* A run's settings are spans that only a margin keeps apart. */
    if (parse->text->len > 0 && strstr(attribute(attributes, "style"), "nowrap") != NULL) {
        g_string_append_c(parse->text, '\n');
    }
    if (*title != '\0' || *index != '\0') {
        parse->tooltip = (Tooltip){
            .table = open_table(parse),
            .row = open_table(parse)->rows->len,
            .column = parse->cells->len,
            .start = parse->text->len,
            .title = *title != '\0' ? g_string_chunk_insert(parse->page->strings, title) : NULL,
            .index = g_ascii_strtoull(index, NULL, 10),
        };
    }
}

static void
end_span(Parse *parse)
{
    const char *text = parse->text->str + parse->tooltip.start;

    if (g_str_has_suffix(text, "...") || g_str_has_suffix(text, "[...]")) {
        parse->tooltip.end = parse->text->len;
        g_array_append_val(parse->tooltips, parse->tooltip);
    }
    parse->tooltip.table = NULL;
}

/* The array is no valid JavaScript: its apostrophes are not always escaped. */
static void
read_tooltip_texts(Parse *parse)
{
    static const char opening[] = "tooltips_texts = ['";
    const char *entry = strstr(parse->script->str, opening);

    if (entry == NULL) {
        return;
    }
    entry += strlen(opening);
    for (const char *quote = entry; (quote = strchr(quote, '\'')) != NULL; quote++) {
        gboolean is_last = pp_starts_with(quote, "'];");
        const char *after = quote + (is_last ? 3 : quote[1] == ',' ? 2 : 0);

        after += *after == '\r';
        if (is_last ? *after == '\n' || *after == '\0' : pp_starts_with(after, "\n'")) {
            g_ptr_array_add(parse->tooltip_texts,
                            g_string_chunk_insert_len(parse->page->strings, entry, quote - entry));
            if (is_last) {
                return;
            }
            entry = after + 2;
            quote = entry - 1;
        }
    }
}

static gboolean
is_cell(const char *name)
{
    return name[0] == 't' && (name[1] == 'd' || name[1] == 'h') && name[2] == '\0';
}

static gboolean
is_script(const char *name)
{
    return strcmp(name, "script") == 0 || strcmp(name, "style") == 0;
}

static void
on_start(void *parser, const xmlChar *element, const xmlChar **attributes)
{
    Parse *parse = parse_of(parser);
    const char *name = (const char *)element;

    if (++parse->open_elements > MAX_OPEN_ELEMENTS) {
        parse->row.place.line = (gsize)xmlSAX2GetLineNumber(parser);
        xmlStopParser(parser);
    } else if (is_cell(name)) {
        end_cell(parse);
        g_string_truncate(parse->text, 0);
        parse->is_in_cell = parse->is_in_row;
    } else if (strcmp(name, "span") == 0 && parse->is_in_cell) {
        start_span(parse, attributes);
    } else if (strcmp(name, "tr") == 0) {
        start_row(parse, attribute(attributes, "id"), xmlSAX2GetLineNumber(parser));
    } else if (strcmp(name, "br") == 0 && parse->text->len > 0) {
        g_string_append_c(parse->text, '\n');
    } else if (strcmp(name, "table") == 0) {
        start_table(parse, attribute(attributes, "id"));
    } else if (strcmp(name, "h3") == 0 && !parse->is_in_cell) {
        g_string_truncate(parse->text, 0);
        parse->is_in_heading = TRUE;
    } else if (is_script(name)) {
        parse->is_in_script = TRUE;
    }
}

static void
on_end(void *parser, const xmlChar *element)
{
    Parse *parse = parse_of(parser);
    const char *name = (const char *)element;

    if (parse->open_elements > MAX_OPEN_ELEMENTS) {
        return;
    }
    parse->open_elements -= parse->open_elements > 0;
    if (is_cell(name)) {
        end_cell(parse);
    } else if (strcmp(name, "span") == 0 && parse->tooltip.table != NULL) {
        end_span(parse);
    } else if (strcmp(name, "table") == 0 && open_table(parse) != NULL) {
        end_row(parse);
        g_ptr_array_remove_index(parse->open_tables, parse->open_tables->len - 1);
    } else if (strcmp(name, "h3") == 0 && parse->is_in_heading && !parse->is_in_cell) {
        g_ptr_array_add(parse->page->headings, take_text(parse).text);
        parse->is_in_heading = FALSE;
    } else if (is_script(name)) {
        read_tooltip_texts(parse);
        g_string_truncate(parse->script, 0);
        parse->is_in_script = FALSE;
    }
}

static void
on_text(void *parser, const xmlChar *characters, int length)
{
    Parse *parse = parse_of(parser);
    const char *text = (const char *)characters;

    if (parse->is_in_script) {
        g_string_append_len(parse->script, text, length);
    } else if (parse->is_in_cell || parse->is_in_heading) {
        for (; length > 0 && parse->text->len == 0 && g_ascii_isspace(*text); length--) {
            text++;
        }
        g_string_append_len(parse->text, text, length);
    }
}

static void
apply_tooltip(Parse *parse, const Tooltip *tooltip)
{
    PpRow *row = pp_page_row(tooltip->table, tooltip->row);
    PpCell *cell = &row->cells.cells[tooltip->column];
    const char *whole = tooltip->title;

    if (whole == NULL && tooltip->index < parse->tooltip_texts->len) {
        whole = parse->tooltip_texts->pdata[tooltip->index];
    }
    if (whole == NULL || *whole == '\0' || tooltip->end > cell->length) {
        return;
    }
    if (cell->text[tooltip->end - 1] == ']') {
        row->regions = g_string_chunk_insert(parse->page->strings, whole);
        return;
    }
    g_string_assign(parse->text, cell->text);
    g_string_erase(parse->text, (gssize)tooltip->start, (gssize)(tooltip->end - tooltip->start));
    g_string_insert(parse->text, (gssize)tooltip->start, whole);
    *cell = take_text(parse);
}

static void
run_parser(Parse *parse, const PpSource *source)
{
    pp_xml_init();

    htmlParserCtxt *parser = htmlNewParserCtxt();

    *parser->sax = (htmlSAXHandler){
        .startElement = on_start,
        .endElement = on_end,
        .characters = on_text,
        .ignorableWhitespace = on_text,
        .cdataBlock = on_text,
    };
    parser->_private = parse;
    /* These handlers build no document, so none comes back. */
    (void)htmlCtxtReadMemory(parser, source->text, (int)MIN(source->length, G_MAXINT), NULL,
                             "UTF-8",
                             HTML_PARSE_RECOVER | HTML_PARSE_NOERROR | HTML_PARSE_NOWARNING |
                                 HTML_PARSE_NONET | HTML_PARSE_IGNORE_ENC);
    htmlFreeParserCtxt(parser);
    end_row(parse);
    /* From the last, so that the places of those before it in the same cell stay right. */
    for (guint i = parse->tooltips->len; i-- > 0;) {
        apply_tooltip(parse, &g_array_index(parse->tooltips, Tooltip, i));
    }
}

gboolean
pp_page_probe(const PpSource *source)
{
    static const char *const starts[] = { "<!doctype html", "<html", "<!--", "<head", "<table" };
    const char *text = source->text + strspn(source->text, " \t\r\n");

    for (gsize i = 0; i < G_N_ELEMENTS(starts); i++) {
        if (g_ascii_strncasecmp(text, starts[i], strlen(starts[i])) == 0) {
            return TRUE;
        }
    }
    return FALSE;
}

/* The parser closes whatever is open at the end, and would not say so. */
static gboolean
check_is_whole(const PpSource *source, GError **error)
{
    const gsize reach = MIN(source->length, 65536);
    g_autofree char *head = g_ascii_strdown(source->text, (gssize)MIN(reach, 1024));
    g_autofree char *tail = g_ascii_strdown(source->text + source->length - reach, (gssize)reach);
    const char *closing = strstr(head, "<html") != NULL ? "</html" : "</table";

    if (strstr(tail, closing) != NULL) {
        return TRUE;
    }
    PpLine line = pp_source_lines(source);

    while (pp_line_next(&line)) {
    }
    return pp_fail_at(
        error, PP_ERROR_PARSE, line.place,
        "the page is cut short here; copy it again, or let ONE View finish its report");
}

PpPage *
pp_page_parse(const PpSource *source, GError **error)
{
    if (!check_is_whole(source, error)) {
        return NULL;
    }
    g_autoptr(PpPage) page = g_new(PpPage, 1);
    g_autoptr(GPtrArray) open_tables = g_ptr_array_new();
    g_autoptr(GPtrArray) tooltip_texts = g_ptr_array_new();
    g_autoptr(GArray) cells = g_array_new(FALSE, FALSE, sizeof(PpCell));
    g_autoptr(GArray) tooltips = g_array_new(FALSE, FALSE, sizeof(Tooltip));
    g_autoptr(GString) text = g_string_new(NULL);
    g_autoptr(GString) script = g_string_new(NULL);
    Parse parse = {
        .page = page,
        .path = source->path,
        .open_tables = open_tables,
        .cells = cells,
        .text = text,
        .script = script,
        .tooltips = tooltips,
        .tooltip_texts = tooltip_texts,
    };

    *page = (PpPage){
        .tables = g_ptr_array_new_with_free_func(table_free),
        .headings = g_ptr_array_new(),
        .strings = g_string_chunk_new(65536),
        .arena = pp_arena_new(),
    };
    run_parser(&parse, source);
    if (parse.open_elements > MAX_OPEN_ELEMENTS) {
        pp_fail_at(error, PP_ERROR_LIMIT, (PpPlace){ source->path, parse.row.place.line },
                   "elements are nested deeper than the limit of 512; check the page");
        return NULL;
    }
    return g_steal_pointer(&page);
}

void
pp_page_free(PpPage *page)
{
    if (page == NULL) {
        return;
    }
    g_ptr_array_unref(page->tables);
    g_ptr_array_unref(page->headings);
    g_string_chunk_free(page->strings);
    pp_arena_free(page->arena);
    g_free(page);
}
