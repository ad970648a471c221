#include "analyse/categories.h"

#include <string.h>

typedef struct {
    const char *name, *label, *phrase;
    const char *modules[7]; /* how their names start */
} Category;

static const Category known_categories[] = {
    { "Exe", "User code", "user code", { NULL } },
    { "Executable", "The executable", "the executable", { NULL } },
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

gboolean
pp_category_is_overhead(const char *name)
{
    const Category *category = name != NULL ? find_category(name) : NULL;

    return category != NULL &&
           g_strv_contains((const char *const[]){ "OMP", "MPI", "System", NULL }, category->name);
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

/* Reads the next part of "Exe (%): 96.00, OMP (%): 4.00". The caller frees its name. */
static char *
next_part(const char **text, double *pct)
{
    static const char mark[] = "(%):";
    const char *start = *text;
    const char *end = start != NULL ? strstr(start, mark) : NULL;

    if (end == NULL) {
        return NULL;
    }
    const char *number = end + strlen(mark) + strspn(end + strlen(mark), " ");

    if (!pp_number_parse(number, strspn(number, "0123456789."), pct)) {
        *pct = 0;
    }
    *text = number + strspn(number, "0123456789.,; ");
    return g_strstrip(g_strndup(start, (gsize)(end - start)));
}

const char *
pp_group_category(const PpBreakdown *breakdown, const PpGroup *group)
{
    const char *text =
        pp_sheet_text(&breakdown->run->function_values, PP_METRIC_CATEGORIES, group->functions[0]);
    double pct = 0;

    for (char *name = next_part(&text, &pct); name != NULL; name = next_part(&text, &pct)) {
        const Category *category = find_category(name);

        g_free(name);
        if (category != NULL && pct > 50) {
            return category->name;
        }
    }
    return g_str_equal(group->short_name, "unknown_kernel_region")
               ? "System"
               : pp_module_category(group->module);
}

static void
add_to_category(PpBreakdown *breakdown, GHashTable *totals, const char *name, double pct)
{
    PpMeasure *total = g_hash_table_lookup(totals, name);

    if (total == NULL) {
        total = g_new0(PpMeasure, 1);
        total->name = pp_arena_copy(breakdown->arena, name, -1);
        g_hash_table_insert(totals, (gpointer)total->name, total);
    }
    total->value += pp_or(pct, 0);
}

static void
sum_stated_categories(PpBreakdown *breakdown, GHashTable *totals)
{
    const PpRun *run = breakdown->run;

    for (guint i = 0; i < run->functions->len; i++) {
        const char *text = pp_sheet_text(&run->function_values, PP_METRIC_CATEGORIES, i);
        double pct = 0;

        for (char *name = next_part(&text, &pct); name != NULL; name = next_part(&text, &pct)) {
            if (*name != '\0') {
                add_to_category(breakdown, totals, name, breakdown->functions[i].pct * pct / 100);
            }
            g_free(name);
        }
    }
}

/* The executable is not called user code: libraries may be linked into it. */
static void
infer_categories(PpBreakdown *breakdown, GHashTable *totals)
{
    for (guint i = 0; i < breakdown->group_count; i++) {
        const PpGroup *group = &breakdown->groups[i];
        const char *name = pp_group_category(breakdown, group);
        gboolean is_library = pp_module_is_library(group->module) || *group->module == '[';
        const char *fallback = is_library ? "Others" : "Executable";

        if (*group->module != '\0') {
            add_to_category(breakdown, totals, name != NULL ? name : fallback, group->pct);
        }
    }
    breakdown->categories_are_inferred = g_hash_table_size(totals) > 0;
}

static void
sum_function_categories(PpBreakdown *breakdown, GArray *categories)
{
    g_autoptr(GHashTable) totals = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    GHashTableIter iterator;
    gpointer total = NULL;

    sum_stated_categories(breakdown, totals);
    if (g_hash_table_size(totals) == 0) {
        infer_categories(breakdown, totals);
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
    if (stated->len == 0 && breakdown->run->listing != PP_LISTING_LOOPS) {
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
