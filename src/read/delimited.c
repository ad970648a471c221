#include "read/delimited.h"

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
static inline PpCell
trim(char *start, char *end)
{
    for (;;) {
        if (start < end && (guchar)*start <= ' ') {
            start++;
        } else if (start < end && (guchar)end[-1] <= ' ') {
            end--;
        } else if (end - start >= 2 && memcmp(start, PP_NBSP, 2) == 0) {
            start += 2;
        } else if (end - start >= 2 && memcmp(end - 2, PP_NBSP, 2) == 0) {
            end -= 2;
        } else {
            *end = '\0';
            return (PpCell){ start, (gsize)(end - start) };
        }
    }
}

static inline void
add_cell(PpRecords *records, char *start, char *end)
{
    if (records->count == records->capacity) {
        records->capacity = MAX(2 * records->capacity, 64);
        records->cells = g_renew(PpCell, records->cells, records->capacity);
    }
    records->cells[records->count++] = trim(start, end);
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

/* Adds the cell if it is quoted, and returns its end; or else NULL. */
static char *
take_quoted(PpRecords *records, char *opening, char *end)
{
    const char *closing = find_closing_quote(opening, end);

    if (closing == NULL || !ends_cell(closing, records->separator)) {
        return NULL;
    }
    char *to = opening;
    char *from = opening + 1;

    for (; from < closing; from += *from == '"' ? 2 : 1) {
        *to++ = *from;
    }
    add_cell(records, opening, to);
    return from + 1 + strspn(from + 1, " \r");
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

/* Adds the cell, and returns its end. The copy's last byte is a separator, which stops the scan. */
static inline char *
take_plain(PpRecords *records, char *start, const char *end)
{
    const char separator = records->separator;
    char *at = start;

    while (*at != separator) {
        at++;
    }
    char *to = at;

    while (separator == '|' && at < end && to > start && to[-1] != ' ' &&
           (to[-1] == '\\' || is_operator_pipe(start, at))) {
        to -= to[-1] == '\\';
        do {
            *to++ = *at++;
        } while (*at != separator);
    }
    add_cell(records, start, to);
    return at;
}

static void
split_record(PpRecords *records)
{
    char *at = records->copy->str + strspn(records->copy->str, " ");
    char *end = records->copy->str + records->copy->len;
    gboolean is_framed = records->separator == '|' && *at == '|';

    *end = records->separator;
    records->is_framed = is_framed;
    records->count = 0;
    for (at += is_framed; at <= end; at++) {
        while (*at == ' ') {
            at++;
        }
        char *after = NULL;

        if (*at == '"') {
            *end = '\0';
            after = take_quoted(records, at, end);
            *end = records->separator;
        }
        at = after != NULL ? after : take_plain(records, at, end);
    }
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
