#include "read/table/cell.h"

#include "base/rich.h"

static const PpUnit units[] = {
    { "%", PP_QUANTITY_PERCENT, 1 },
    { "pct", PP_QUANTITY_PERCENT, 1 },
    { "percent", PP_QUANTITY_PERCENT, 1 },
    { "% app. time", PP_QUANTITY_PERCENT, 1 },
    { "s", PP_QUANTITY_TIME, 1 },
    { "sec", PP_QUANTITY_TIME, 1 },
    { "secs", PP_QUANTITY_TIME, 1 },
    { "seconds", PP_QUANTITY_TIME, 1 },
    { "ms", PP_QUANTITY_TIME, 1e-3 },
    { "msec", PP_QUANTITY_TIME, 1e-3 },
    { "milliseconds", PP_QUANTITY_TIME, 1e-3 },
    { "us", PP_QUANTITY_TIME, 1e-6 },
    { "µs", PP_QUANTITY_TIME, 1e-6 },
    { "μs", PP_QUANTITY_TIME, 1e-6 },
    { "usec", PP_QUANTITY_TIME, 1e-6 },
    { "microseconds", PP_QUANTITY_TIME, 1e-6 },
    { "ns", PP_QUANTITY_TIME, 1e-9 },
    { "nanoseconds", PP_QUANTITY_TIME, 1e-9 },
    { "min", PP_QUANTITY_TIME, 60 },
    { "minutes", PP_QUANTITY_TIME, 60 },
    { "h", PP_QUANTITY_TIME, 3600 },
    { "hours", PP_QUANTITY_TIME, 3600 },
    { "cycles", PP_QUANTITY_EVENTS, 1 },
    { "samples", PP_QUANTITY_EVENTS, 1 },
    { "ticks", PP_QUANTITY_EVENTS, 1 },
    { "instructions", PP_QUANTITY_EVENTS, 1 },
};

const PpUnit *
pp_unit_find(const char *text, gsize length)
{
    for (gsize i = 0; i < G_N_ELEMENTS(units); i++) {
        if ((text[0] | 0x20) == (units[i].name[0] | 0x20) && strlen(units[i].name) == length &&
            g_ascii_strncasecmp(text, units[i].name, length) == 0) {
            return &units[i];
        }
    }
    return NULL;
}

static gboolean
is_missing(PpCell cell)
{
    static const char *const words[] = {
        "NA",   "",     "N/A",  "#N/A", "n.a.",          "-", "--", PP_DASH, "—", "nan",
        "-nan", "null", "none", "nil",  "Not Available",
    };

    for (gsize i = 0; i < G_N_ELEMENTS(words); i++) {
        if (g_ascii_strcasecmp(cell.text, words[i]) == 0) {
            return TRUE;
        }
    }
    return FALSE;
}

/* A number without its unit, and with each kind of space or apostrophe in it as '_'. */
typedef struct {
    char text[64];
    gsize length;
    const PpUnit *unit;
} Numeral;

static gsize
spacer_length(const char *text)
{
    static const char *const spacers[] = { " ", "'", "’", PP_NBSP, "\xe2\x80\xaf", "\xe2\x80\x89" };

    for (gsize i = 0; i < G_N_ELEMENTS(spacers); i++) {
        if (pp_starts_with(text, spacers[i])) {
            return strlen(spacers[i]);
        }
    }
    return 0;
}

static gboolean
take_numeral(PpCell cell, Numeral *numeral)
{
    /* A spreadsheet marks a number kept as text with an apostrophe. */
    const char *at = cell.text + (cell.text[0] == '\'');

    *numeral = (Numeral){ 0 };
    while (*at != '\0' && numeral->length < sizeof numeral->text - 1) {
        gsize spacer = spacer_length(at);

        if (spacer > 0) {
            at += spacer;
            if (!g_ascii_isdigit(*at)) {
                break;
            }
            numeral->text[numeral->length++] = '_';
        } else if (strchr("0123456789.,+-eE", *at) != NULL) {
            numeral->text[numeral->length++] = *at++;
        } else {
            break;
        }
    }
    numeral->unit = pp_unit_find(at, strlen(at));
    /* Old ONE View summaries name the thread after the number: 24.52 [1350]. */
    return numeral->length > 0 && (*at == '\0' || *at == '[' || numeral->unit != NULL);
}

/* Whether its one mark could as well set off thousands as decimals. */
static gboolean
is_ambiguous(const char *text)
{
    text += *text == '-' || *text == '+';

    gsize whole = strspn(text, "0123456789");

    return whole >= 1 && whole <= 3 && text[0] != '0' &&
           (text[whole] == '.' || text[whole] == ',') &&
           strspn(text + whole + 1, "0123456789") == 3 && text[whole + 4] == '\0';
}

static PpDecimalMark
shown_mark(const char *text)
{
    const char *point = strrchr(text, '.');
    const char *comma = strrchr(text, ',');

    if ((point == NULL && comma == NULL) || is_ambiguous(text)) {
        return PP_MARK_UNKNOWN;
    }
    gboolean is_point_last = comma == NULL || (point != NULL && point > comma);
    const char *last = is_point_last ? point : comma;
    gboolean is_repeated = strchr(text, *last) != last;

    return is_point_last != is_repeated ? PP_MARK_POINT : PP_MARK_COMMA;
}

static gboolean
parse_numeral(const Numeral *numeral, PpDecimalMark mark, double *number)
{
    const char decimal = mark == PP_MARK_COMMA ? ',' : '.';
    char plain[sizeof numeral->text];
    gsize length = 0;

    for (const char *at = numeral->text; *at != '\0'; at++) {
        if (strchr(".,_", *at) == NULL) {
            plain[length++] = *at;
        } else if (*at == decimal) {
            plain[length++] = '.';
        } else if (length == 0 || strspn(at + 1, "0123456789") != 3) {
            return FALSE;
        }
    }
    return pp_number_parse(plain, length, number);
}

PpValue
pp_cell_unusual_value(PpCell cell, PpDecimalMark mark)
{
    PpValue value = { .kind = PP_CELL_TEXT, .number = NAN };
    Numeral numeral;
    double number;

    if (is_missing(cell)) {
        value.kind = PP_CELL_MISSING;
    } else if (take_numeral(cell, &numeral)) {
        PpDecimalMark shown = shown_mark(numeral.text);

        mark = shown != PP_MARK_UNKNOWN ? shown : mark;
        if (mark == PP_MARK_UNKNOWN && strchr(numeral.text, ',') != NULL) {
            value.kind = PP_CELL_AMBIGUOUS;
        } else if (parse_numeral(&numeral, mark, &number)) {
            value = (PpValue){ PP_CELL_NUMBER, number, numeral.unit };
        }
    }
    return value;
}

PpDecimalMark
pp_cell_decimal_mark(PpCell cell)
{
    Numeral numeral;
    double number;

    if (!take_numeral(cell, &numeral)) {
        return PP_MARK_UNKNOWN;
    }
    PpDecimalMark mark = shown_mark(numeral.text);

    return parse_numeral(&numeral, mark, &number) ? mark : PP_MARK_UNKNOWN;
}

char *
pp_straighten(char *text)
{
    static const char *const pairs[][2] = {
        { PP_NBSP, " " }, { "–", "-" }, { "—", "-" }, { "（", "(" }, { "）", ")" }, { "％", "%" },
    };
    char *to = text;

    while (*to != '\0' && (guchar)*to < 0x80) {
        to++;
    }
    for (const char *from = to; *from != '\0'; to++) {
        gsize i = 0;

        while (i < G_N_ELEMENTS(pairs) && !pp_starts_with(from, pairs[i][0])) {
            i++;
        }
        *to = *(i < G_N_ELEMENTS(pairs) ? pairs[i][1] : from);
        from += i < G_N_ELEMENTS(pairs) ? strlen(pairs[i][0]) : 1;
    }
    *to = '\0';
    return text;
}
