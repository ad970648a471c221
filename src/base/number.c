#include "base/number.h"

#include "base/rich.h"

enum {
    EXACT_DIGITS = 15,
    MAX_DECIMALS = 9,
};

static const double powers_of_ten[EXACT_DIGITS + 1] = {
    1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
};

static gboolean
parse_any(const char *text, gsize length, double *value)
{
    char copy[64];
    char *end;

    if (length == 0 || length >= sizeof copy) {
        return FALSE;
    }
    memcpy(copy, text, length);
    copy[length] = '\0';
    if (strspn(copy, "0123456789+-.eE") != length) {
        return FALSE;
    }
    *value = g_ascii_strtod(copy, &end);
    return *end == '\0' && isfinite(*value);
}

/* Up to 15 digits are one exact integer, so one division rounds as strtod does, 7 times faster. */
gboolean
pp_number_parse(const char *text, gsize length, double *value)
{
    guint64 digits = 0;
    gsize point = length;

    if (length == 0 || length > EXACT_DIGITS) {
        return parse_any(text, length, value);
    }
    for (gsize i = 0; i < length; i++) {
        if (text[i] >= '0' && text[i] <= '9') {
            digits = digits * 10 + (guint64)(text[i] - '0');
        } else if (text[i] == '.' && point == length && length > 1) {
            point = i;
        } else {
            return parse_any(text, length, value);
        }
    }
    *value = (double)digits / powers_of_ten[point == length ? 0 : length - point - 1];
    return TRUE;
}

typedef struct {
    gboolean for_people;
    const char *unit;
} Spelling;

/* Writes backwards from `end`, and returns the first character. */
static char *
write_digits(char *end, guint64 digits, int decimals, Spelling spelling)
{
    for (; !spelling.for_people && decimals > 0 && digits % 10 == 0; decimals--) {
        digits /= 10;
    }
    for (int place = -decimals; digits > 0 || place <= 0; place++, digits /= 10) {
        if (place == 0 && decimals > 0) {
            *--end = '.';
        } else if (spelling.for_people && place > 0 && place % 3 == 0) {
            *--end = ',';
        }
        *--end = (char)('0' + digits % 10);
    }
    return end;
}

static PpNumeral
spell(double value, int decimals, Spelling spelling)
{
    PpNumeral numeral = { PP_DASH };
    char digits[32] = "";
    const char *minus = spelling.for_people ? "−" : "-";

    if (!isfinite(value)) {
        return numeral;
    }
    decimals = CLAMP(decimals, 0, MAX_DECIMALS);
    /* The nudge rounds 2.675 up, as its reader would, although its double is just below. */
    double scaled = round(fabs(value) * powers_of_ten[decimals] * (1 + 2e-16));
    const char *first = scaled < 1e18 ? write_digits(digits + sizeof digits - 1, (guint64)scaled,
                                                     decimals, spelling)
                                      : g_ascii_formatd(digits, sizeof digits, "%.6g", fabs(value));
    char *end = g_stpcpy(numeral.text, value < 0 && scaled > 0 ? minus : "");

    g_stpcpy(g_stpcpy(end, first), spelling.unit);
    return numeral;
}

PpNumeral
pp_fixed(double value, int decimals)
{
    return spell(value, decimals, (Spelling){ .for_people = TRUE, .unit = "" });
}

PpNumeral
pp_compact(double value, int decimals)
{
    return spell(value, decimals, (Spelling){ .unit = "" });
}

PpNumeral
pp_exact(double value)
{
    static const char *const formats[] = { "%.15g", "%.16g", "%.17g" };
    PpNumeral numeral = pp_compact(value, 6);
    double read_back = NAN;

    for (gsize i = 0; i < G_N_ELEMENTS(formats) && isfinite(value); i++) {
        if (pp_number_parse(numeral.text, strlen(numeral.text), &read_back) && read_back == value) {
            break;
        }
        g_ascii_formatd(numeral.text, sizeof numeral.text, formats[i], value);
    }
    return numeral;
}

PpNumeral
pp_percent(double percent)
{
    return spell(percent, 2, (Spelling){ .for_people = TRUE, .unit = "%" });
}

PpNumeral
pp_whole_percent(double percent)
{
    return spell(percent, 0, (Spelling){ .for_people = TRUE, .unit = "%" });
}

PpNumeral
pp_rough_percent(double percent)
{
    /* Rounding must not turn a little into nothing, or nearly all into all. */
    double margin = MIN(fabs(percent), fabs(100 - percent) * 20);
    int decimals = margin < 1e-6 || margin > 10 ? 0 : margin > 1 ? 1 : 2;

    return spell(percent, decimals, (Spelling){ .for_people = TRUE, .unit = "%" });
}

PpNumeral
pp_speedup(double factor)
{
    int decimals = factor >= 99.95 ? 0 : factor >= 9.995 ? 1 : pp_amount_decimals(factor);

    return spell(factor, decimals, (Spelling){ .for_people = TRUE, .unit = "×" });
}

int
pp_amount_decimals(double value)
{
    double size = fabs(value);

    if (size >= 9.995) {
        return size >= 99.95 ? 0 : 1;
    }
    return size > 1e-6 && size < 0.005 ? (int)ceil(-log10(size)) : 2;
}

PpNumeral
pp_amount(double value)
{
    return pp_fixed(value, pp_amount_decimals(value));
}

PpNumeral
pp_count(gsize count, const char *noun)
{
    PpNumeral numeral;

    g_snprintf(numeral.text, sizeof numeral.text, "%s %s%s", pp_fixed((double)count, 0).text, noun,
               count == 1 ? "" : "s");
    return numeral;
}
