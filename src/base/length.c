#include "base/length.h"

#include "base/number.h"

static const struct {
    const char *suffix;
    double points;
} units[] = {
    { "", 1 }, { "pt", 1 }, { "mm", 72 / 25.4 }, { "cm", 72 / 2.54 }, { "in", 72 }, { "px", 0.75 },
};

gboolean
pp_length_parse(const char *text, double *points)
{
    gsize digits = strspn(text, "0123456789.,");
    g_autofree char *number = g_strdelimit(g_strndup(text, digits), ",", '.');
    const char *suffix = text + digits + strspn(text + digits, " ");

    for (gsize i = 0; i < G_N_ELEMENTS(units); i++) {
        if (g_ascii_strcasecmp(suffix, units[i].suffix) == 0 &&
            pp_number_parse(number, digits, points)) {
            *points *= units[i].points;
            return TRUE;
        }
    }
    return FALSE;
}
