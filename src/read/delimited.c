#include "read/delimited.h"

#include "base/limits.h"
#include "base/rich.h"

PpRecords
pp_records_open(const PpSource *source, char separator)
{
    return pp_records_at(pp_source_lines(source), separator);
}

PpRecords
pp_records_at(PpLine line, char separator)
{
    return (PpRecords){
        .separator = separator,
        .line = line,
        .copy = g_string_new(NULL),
    };
}

void
pp_records_clear(PpRecords *records)
{
    g_free(records->cells);
    if (records->copy != NULL) {
        g_string_free(records->copy, TRUE);
    }
}

/* Browsers and spreadsheets pad with no-break spaces too. */
static PpCell
trim_hard_spaces(char *start, char *end)
{
    while (start < end) {
        if ((guchar)end[-1] <= ' ') {
            end--;
        } else if ((guchar)*start <= ' ') {
            start++;
        } else if (end - start > 1 && pp_starts_with(start, PP_NBSP)) {
            start += 2;
        } else if (end - start > 1 && pp_starts_with(end - 2, PP_NBSP)) {
            end -= 2;
        } else {
            break;
        }
    }
    return (PpCell){ start, (gsize)(end - start) };
}

static inline gboolean
is_plain(char byte)
{
    return (signed char)byte > ' ';
}

static inline PpCell
trim(char *start, char *end)
{
    end -= end > start && end[-1] == ' ';

    PpCell cell = G_LIKELY(end > start && is_plain(*start) && is_plain(end[-1]))
                      ? (PpCell){ start, (gsize)(end - start) }
                      : trim_hard_spaces(start, end);

    cell.text[cell.length] = '\0';
    return cell;
}

/* The quote that is not doubled, or NULL. */
static const char *
find_closing_quote(const char *opening, const char *end)
{
    const char *quote = opening - 1;

    do {
        quote = memchr(quote + 2, '"', (gsize)(end - quote - 2));
    } while (quote != NULL && quote[1] == '"');
    return quote;
}

static gboolean
ends_cell(const char *closing_quote, char separator)
{
    char next = closing_quote[1 + strspn(closing_quote + 1, " \r")];

    return next == separator || next == '\n' || next == '\0';
}

static gboolean
starts_cell(const char *quote, const char *record, char separator)
{
    while (quote > record && quote[-1] == ' ') {
        quote--;
    }
    return quote == record || quote[-1] == separator;
}

/* Copies the next line, and the further ones that its quoted cells run over. */
static void
copy_record(PpRecords *records)
{
    PpLine *line = &records->line;
    const char *start = line->text;

    for (const char *at = start;
         (at = memchr(at, '"', (gsize)(line->text + line->length - at))) != NULL; at++) {
        if (!starts_cell(at, start, records->separator)) {
            continue;
        }
        const char *closing = find_closing_quote(at, line->end);

        records->is_unclosed |= closing == NULL;
        if (closing != NULL && ends_cell(closing, records->separator)) {
            while (closing >= line->rest) {
                pp_line_next(line);
            }
            at = closing;
        }
    }
    while (records->continues != NULL && line->rest < line->end && records->continues(line->rest)) {
        pp_line_next(line);
    }
    g_string_truncate(records->copy, 0);
    g_string_append_len(records->copy, start, line->text + line->length - start);
}

/* Where a cell's text ends, and where the separator after it is. */
typedef struct {
    char *text_end, *next;
} Extent;

/* Unquotes the cell in place. Its `next` is NULL if it only starts with a quote. */
static Extent
scan_quoted(char *opening, char *end, char separator)
{
    Extent extent = { .text_end = opening };

    *end = '\0';

    const char *closing = find_closing_quote(opening, end);

    if (closing != NULL && ends_cell(closing, separator)) {
        char *from = opening + 1;

        for (; from < closing; from += *from == '"' ? 2 : 1) {
            *extent.text_end++ = *from;
        }
        extent.next = from + 1 + strspn(from + 1, " \r");
    }
    *end = separator;
    return extent;
}

static gboolean
is_operator_pipe(const char *cell, const char *pipe)
{
    static const char keyword[] = "operator";
    const gsize length = sizeof keyword - 1;
    const char *first = pipe[-1] == '|' ? pipe - 1 : pipe;

    return (gsize)(first - cell) >= length && memcmp(first - length, keyword, length) == 0 &&
           (strspn(pipe + 1, "|=(<") > 0 ||
            (pipe[1] == ' ' && pipe[1 + strspn(pipe + 1, " ")] == '|'));
}

/* The copy ends in a separator, which stops the scan. */
static inline Extent
scan_plain(char *start, const char *end, char separator)
{
    char *at = start;

    while (*at != separator) {
        at++;
    }
    char *to = at;

    while (to > start && to[-1] != ' ' && separator == '|' && at < end &&
           (to[-1] == '\\' || is_operator_pipe(start, at))) {
        to -= to[-1] == '\\';
        do {
            *to++ = *at++;
        } while (*at != separator);
    }
    return (Extent){ to, at };
}

/* Each byte of the record may be a separator. */
static PpCell *
reserve_cells(PpRecords *records)
{
    guint most = (guint)MIN(records->copy->len, PP_MAX_COLUMNS) + 1;

    if (records->capacity < most) {
        records->capacity = most;
        records->cells = g_renew(PpCell, records->cells, most);
    }
    return records->cells;
}

static void
split_record(PpRecords *records)
{
    const char separator = records->separator;
    char *at = records->copy->str + strspn(records->copy->str, " ");
    char *end = records->copy->str + records->copy->len;
    gboolean is_framed = separator == '|' && *at == '|';
    PpCell *cells = reserve_cells(records);
    guint count = 0;

    *end = separator;
    for (at += is_framed; at <= end;) {
        while (*at == ' ') {
            at++;
        }
        Extent extent = *at == '"' ? scan_quoted(at, end, separator) : (Extent){ 0 };

        if (extent.next == NULL) {
            extent = scan_plain(at, end, separator);
        }
        PpCell cell = trim(at, extent.text_end);

        /* Past the limit, one cell stands for all that hold anything. */
        if (count <= PP_MAX_COLUMNS) {
            cells[count++] = cell;
        } else if (cell.length > 0) {
            cells[count - 1] = cell;
        }
        at = extent.next + 1;
    }
    records->count = count;
    records->is_framed = is_framed;
    if (is_framed && records->count > 1 && records->cells[records->count - 1].length == 0) {
        records->count--;
    } else if (is_framed) {
        records->is_unclosed = TRUE;
    }
}

static gboolean
holds_nothing(const PpRecords *records)
{
    for (guint i = 0; i < records->count; i++) {
        const PpCell *cell = &records->cells[i];

        if (cell->length > 0 && (records->separator != '|' || cell->text[0] > ':' ||
                                 strspn(cell->text, "-:+") < cell->length)) {
            return FALSE;
        }
    }
    return TRUE;
}

gboolean
pp_records_next(PpRecords *records)
{
    while (pp_line_next(&records->line)) {
        records->place = records->line.place;
        records->is_unclosed = FALSE;
        copy_record(records);
        split_record(records);
        if (!holds_nothing(records)) {
            return TRUE;
        }
    }
    return FALSE;
}
