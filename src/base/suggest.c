#include "base/suggest.h"

enum {
    LONGEST_NAME = 64,
    MOST_LISTED = 14,
};

/* Insertions, deletions, changes and swaps of neighbours, ignoring case. */
static gsize
edit_distance(const char *a, const char *b)
{
    gsize a_length = strnlen(a, LONGEST_NAME);
    gsize b_length = strnlen(b, LONGEST_NAME);
    gsize cost[LONGEST_NAME + 1][LONGEST_NAME + 1] = { { 0 } };

    for (gsize i = 0; i <= a_length; i++) {
        for (gsize j = 0; j <= b_length; j++) {
            if (i == 0 || j == 0) {
                cost[i][j] = i + j;
                continue;
            }
            gboolean differ = g_ascii_tolower(a[i - 1]) != g_ascii_tolower(b[j - 1]);

            cost[i][j] =
                MIN(MIN(cost[i - 1][j], cost[i][j - 1]) + 1, cost[i - 1][j - 1] + (gsize)differ);
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
                cost[i][j] = MIN(cost[i][j], cost[i - 2][j - 2] + 1);
            }
        }
    }
    return cost[a_length][b_length];
}

char *
pp_suggest(const char *typed, const char *const *names)
{
    const char *nearest = NULL;
    gsize least = G_MAXSIZE;
    gsize count = 0;

    for (; names[count] != NULL; count++) {
        gboolean begins = strlen(typed) >= 3 && g_str_has_prefix(names[count], typed);
        gsize distance = MIN(edit_distance(typed, names[count]), begins ? 2 : G_MAXSIZE);

        if (distance < least) {
            least = distance;
            nearest = names[count];
        }
    }
    if (nearest == NULL) {
        return g_strdup("there is none to choose from");
    }
    if (least <= MAX(strlen(typed) / 3, 2) || count > MOST_LISTED) {
        return g_strdup_printf("did you mean \"%s\"?", nearest);
    }
    g_autofree char *list = g_strjoinv(", ", (char **)names);

    return g_strconcat("use one of ", list, NULL);
}
