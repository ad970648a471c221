#include "read/tally.h"

#include <stdlib.h>
#include <string.h>

#include "base/number.h"
#include "base/rich.h"

/* Each back-reference can multiply the length of a demangled name, and the demangler has no limit
 * of its own. */
#define MAX_BACK_REFERENCES 40
#define MAX_VALUE 1e20

/* The C++ ABI's demangler, which no C header declares. */
// NOLINTNEXTLINE(bugprone-reserved-identifier)
char *__cxa_demangle(const char *symbol, char *buffer, size_t *length, int *status);

gboolean
pp_tally_start(PpTally *tally, PpProfile *profile, const char *format, PpPlace place,
               GError **error)
{
    *tally = (PpTally){
        .profile = profile,
        .input = pp_profile_input(profile, profile->inputs->len - 1),
        .run = pp_profile_append_run(profile, "run_0", place, error),
        .by_symbol = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        .key = g_string_new(NULL),
    };
    tally->input->format = pp_profile_intern(profile, format);
    return tally->run != NULL;
}

void
pp_tally_clear(PpTally *tally)
{
    if (tally->key != NULL) {
        g_hash_table_unref(tally->by_symbol);
        g_string_free(tally->key, TRUE);
    }
}

static guint
count_back_references(const char *symbol)
{
    guint count = 0;

    for (const char *at = strpbrk(symbol, "ST"); at != NULL; at = strpbrk(at + 1, "ST")) {
        gsize length = 1;

        while (length < 4 && (g_ascii_isdigit(at[length]) || g_ascii_isupper(at[length]))) {
            length++;
        }
        count += at[length] == '_';
    }
    return count;
}

static const char *
demangled(PpProfile *profile, const char *symbol)
{
    /* macOS puts an underscore before every symbol. */
    const char *start = symbol + (g_str_has_prefix(symbol, "__Z") ? 1 : 0);

    if (!g_str_has_prefix(start, "_Z") || count_back_references(start) > MAX_BACK_REFERENCES) {
        return pp_profile_intern(profile, symbol);
    }
    /* "@plt" and " (inlined)" are not part of it. */
    gsize length = strcspn(start, "@ ");
    g_autofree char *mangled = g_strndup(start, length);
    char *plain = __cxa_demangle(mangled, NULL, NULL, NULL);
    g_autofree char *name =
        g_strconcat(plain != NULL ? plain : symbol, plain != NULL ? start + length : "", NULL);

    free(plain);
    return pp_profile_intern(profile, name);
}

guint
pp_tally_function(PpTally *tally, const char *module, const char *symbol)
{
    g_string_append(g_string_append_c(g_string_assign(tally->key, module), '\n'), symbol);

    guint known = GPOINTER_TO_UINT(g_hash_table_lookup(tally->by_symbol, tally->key->str));

    if (known > 0) {
        return known - 1;
    }
    guint index =
        pp_run_add_function(tally->run, (PpFunction){
                                            .name = demangled(tally->profile, symbol),
                                            .module = pp_profile_intern(tally->profile, module),
                                            .input_row = PP_NONE,
                                        });

    g_hash_table_insert(tally->by_symbol, g_strdup(tally->key->str), GUINT_TO_POINTER(index + 1));
    return index;
}

PpColumn *
pp_tally_column(const PpTally *tally, PpMetric metric, const char *header)
{
    return pp_sheet_column(&tally->run->function_values, metric,
                           pp_profile_intern(tally->profile, header));
}

void
pp_tally_add(PpColumn *column, guint row, double value)
{
    double sum = pp_sum(pp_column_number(column, row), value);

    /* Rounded, so that 6.15 + 1.72 is 7.87. */
    pp_column_set_number(column, row, sum < 1e6 ? round(sum * 1e9) / 1e9 : sum);
}

void
pp_tally_note(const PpTally *tally, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    g_autofree char *note = g_strdup_vprintf(format, arguments);

    va_end(arguments);
    g_ptr_array_add(tally->input->notes, (gpointer)pp_profile_intern(tally->profile, note));
}

gboolean
pp_tally_parse(const char *text, gsize length, double *value)
{
    char digits[40];
    double number = NAN;

    if (length == 0 || length > sizeof digits) {
        return FALSE;
    }
    char *comma = memchr(memcpy(digits, text, length), ',', length);

    if (comma != NULL) {
        if (comma + 4 == digits + length && digits[0] != '0') {
            return FALSE;
        }
        *comma = '.';
    }
    if (!pp_number_parse(digits, length, &number) || number < 0 || number > MAX_VALUE) {
        return FALSE;
    }
    *value = number;
    return TRUE;
}

void
pp_tally_tidy(PpSource *source)
{
    char *kept = source->text;

    for (const char *at = source->text; *at != '\0'; at++) {
        if (at[0] == '\033' && at[1] == '[' && at[2 + strspn(at + 2, "0123456789;")] == 'm') {
            at = strchr(at, 'm');
        } else if (at[0] == PP_NBSP[0] && at[1] == PP_NBSP[1]) {
            *kept++ = ' ';
            at++;
        } else if (at[0] == '\r' && at[1] != '\n' && at[1] != '\r') {
            *kept++ = '\n';
        } else {
            *kept++ = *at;
        }
    }
    *kept = '\0';
    source->length = (gsize)(kept - source->text);
}

void
pp_tally_note_cut(const PpTally *tally, const PpSource *source, double pct_sum)
{
    if (pct_sum < 99 && source->length > 0 && source->text[source->length - 1] != '\n') {
        pp_tally_note(tally,
                      "The file may be cut short: it stops within a line, and its rows cover %s.",
                      pp_percent(pct_sum).text);
    }
}
