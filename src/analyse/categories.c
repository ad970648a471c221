#include "analyse/categories.h"

#include <string.h>

typedef struct {
    const char *name, *label, *phrase;
    const char *modules[7]; /* how their names start */
} Category;

static const Category known_categories[] = {
    { "Exe", "User code", "user code", { NULL } },
    { "Binary", "User code", "user code", { NULL } },
    { "OMP",
      "OpenMP runtime",
      "the OpenMP runtime",
      { "libgomp", "libomp.", "libiomp", "libnvomp" } },
    { "MPI", "MPI", "MPI", { "libmpi", "libopen-pal", "mca_" } },
    { "TBB", "TBB runtime", "the TBB runtime", { "libtbb." } },
    { "Math",
      "Math libraries",
      "math libraries",
      { "libm.", "libm-", "libmvec", "libimf", "libsvml", "libamdlibm" } },
    { "System", "System", "the system", { "[kernel", "SYSTEM CALL" } },
    { "Pthread", "POSIX threads", "POSIX threads", { "libpthread" } },
    { "IO", "Input and output", "input and output", { NULL } },
    { "String", "String functions", "string functions", { NULL } },
    { "Memory", "Memory functions", "memory functions", { NULL } },
    { "Others", "Other libraries", "other libraries", { NULL } },
};

static const Category *
find_category(const char *name)
{
    for (gsize i = 0; i < G_N_ELEMENTS(known_categories); i++) {
        if (g_ascii_strcasecmp(name, known_categories[i].name) == 0) {
            return &known_categories[i];
        }
    }
    return NULL;
}

const char *
pp_category_phrase(const char *name)
{
    const Category *category = find_category(name);

    return category != NULL ? category->phrase : NULL;
}

const char *
pp_category_label(const char *name)
{
    const Category *category = find_category(name);

    return category != NULL ? category->label : name;
}

const char *
pp_module_category(const char *module)
{
    for (gsize i = 0; i < G_N_ELEMENTS(known_categories); i++) {
        for (const char *const *start = known_categories[i].modules; *start != NULL; start++) {
            if (g_str_has_prefix(module, *start)) {
                return known_categories[i].name;
            }
        }
    }
    return NULL;
}

gboolean
pp_module_is_library(const char *module)
{
    return g_str_has_suffix(module, ".so") || strstr(module, ".so.") != NULL;
}

/* Reads "Exe (%): 96.00, OMP (%): 4.00", and adds those parts of `pct` to the totals. */
static void
add_parts(PpBreakdown *breakdown, GHashTable *totals, const char *text, double pct)
{
    static const char mark[] = "(%):";

    for (const char *at = strstr(text, mark); at != NULL; at = strstr(text, mark)) {
        const char *number = at + strlen(mark) + strspn(at + strlen(mark), " ");
        gsize length = strspn(number, "0123456789.");
        g_autofree char *name = g_strstrip(g_strndup(text, (gsize)(at - text)));
        double part = NAN;

        if (*name != '\0' && pp_number_parse(number, length, &part)) {
            PpMeasure *total = g_hash_table_lookup(totals, name);

            if (total == NULL) {
                total = g_new0(PpMeasure, 1);
                total->name = pp_arena_copy(breakdown->arena, name, -1);
                g_hash_table_insert(totals, (gpointer)total->name, total);
            }
            total->value += pct * part / 100;
        }
        text = number + strspn(number, "0123456789.,; ");
    }
}

static void
sum_function_categories(PpBreakdown *breakdown, GArray *categories)
{
    const PpRun *run = breakdown->run;
    g_autoptr(GHashTable) totals = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    GHashTableIter iterator;
    gpointer total = NULL;

    for (guint i = 0; i < run->functions->len; i++) {
        const char *text = pp_sheet_text(&run->function_values, PP_METRIC_CATEGORIES, i);

        if (text != NULL && breakdown->functions[i].pct > 0) {
            add_parts(breakdown, totals, text, breakdown->functions[i].pct);
        }
    }
    g_hash_table_iter_init(&iterator, totals);
    while (g_hash_table_iter_next(&iterator, NULL, &total)) {
        g_array_append_vals(categories, total, 1);
    }
}

static int
compare_measures(gconstpointer a, gconstpointer b)
{
    const PpMeasure *left = a;
    const PpMeasure *right = b;
    int order = pp_compare_falling(left->value, right->value);

    return order != 0 ? order : strcmp(left->name, right->name);
}

void
pp_breakdown_categorize(PpBreakdown *breakdown)
{
    const GArray *stated = breakdown->run->categories;
    GArray *categories = g_array_new(FALSE, FALSE, sizeof(PpMeasure));
    guint count = 0;

    g_array_append_vals(categories, stated->data, stated->len);
    if (stated->len == 0) {
        sum_function_categories(breakdown, categories);
    }
    g_array_sort(categories, compare_measures);
    while (count < categories->len && g_array_index(categories, PpMeasure, count).value > 0) {
        count++;
    }
    breakdown->category_count = count;
    breakdown->categories = pp_arena_keep(breakdown->arena, g_array_free(categories, FALSE));
}

double
pp_category_pct(const PpBreakdown *breakdown, const char *name)
{
    for (guint i = 0; i < breakdown->category_count; i++) {
        if (g_ascii_strcasecmp(breakdown->categories[i].name, name) == 0) {
            return breakdown->categories[i].value;
        }
    }
    return breakdown->category_count > 0 ? 0 : NAN;
}
