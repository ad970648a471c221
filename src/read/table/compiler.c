#include "read/table/compiler.h"

#include "base/number.h"

/* The first whose sign is in the line counts, and the version is the first number after the sign.
 * Many compilers are built on Clang, and say so. */
static const struct {
    const char *sign;
    const char *name;
} compilers[] = {
    { "AOCC_", "AOCC" },       { "oneAPI", "Intel oneAPI" },
    { "Intel(R)", "Intel" },   { "Arm ", "Arm" },
    { "Cray", "Cray" },        { "AMD clang", "AMD Clang" },
    { "NVIDIA", "NVIDIA" },    { "nvc", "NVIDIA" },
    { "nvfortran", "NVIDIA" }, { "Flang", "Flang" },
    { "flang", "Flang" },      { "clang", "Clang" },
    { "GNU AS", "GNU as" },    { "GNU ", "GCC" },
    { "rustc", "rustc" },
};

/* The caller frees the name. NULL if the text names no compiler that is known here. */
static char *
name_compiler(const char *text)
{
    for (gsize i = 0; i < G_N_ELEMENTS(compilers); i++) {
        const char *at = strstr(text, compilers[i].sign);

        if (at == NULL) {
            continue;
        }
        for (; *at != '\0'; at++) {
            gsize digits = strspn(at, "0123456789");

            if (digits > 0 && at[digits] == '.' && g_ascii_isdigit(at[digits + 1])) {
                return g_strdup_printf("%s %.*s", compilers[i].name,
                                       (int)MIN(strspn(at, "0123456789."), 20), at);
            }
            at += digits > 0 ? digits - 1 : 0;
        }
        return g_strdup(compilers[i].name);
    }
    return NULL;
}

static const char *
find_first_flag(const char *options)
{
    for (const char *dash = options; (dash = strchr(dash, '-')) != NULL; dash++) {
        if ((dash == options || dash[-1] == ' ') && dash[1] != ' ' && dash[1] != '\0') {
            return dash;
        }
    }
    return options + strlen(options);
}

void
pp_compiler_from_options(PpProfile *profile, PpRun *run, const char *options)
{
    const char *first_flag = find_first_flag(options);
    g_autofree char *producer = g_strndup(options, (gsize)(first_flag - options));
    g_autofree char *compiler = name_compiler(producer);
    g_autofree char *flags = g_strchomp(g_strdup(first_flag));

    if (compiler != NULL || *flags != '\0') {
        run->facts[PP_FACT_COMPILER] = pp_profile_intern(profile, compiler);
        run->facts[PP_FACT_FLAGS] = pp_profile_intern(profile, *flags != '\0' ? flags : NULL);
    }
}

/* Runtimes and system libraries may carry their own compile options. */
static gboolean
is_users(const PpRun *run, guint function)
{
    const char *categories = pp_sheet_text(&run->function_values, PP_METRIC_CATEGORIES, function);
    const char *module = pp_run_function(run, function)->module;

    if (module == run->facts[PP_FACT_APPLICATION]) {
        return TRUE;
    }
    return categories != NULL
               ? strstr(categories, "Exe") != NULL || strstr(categories, "Binary") != NULL
               : strstr(module, ".so") == NULL;
}

void
pp_compiler_from_functions(PpProfile *profile, PpRun *run)
{
    const PpSheet *values = &run->function_values;
    const char *hottest = NULL;
    double most = -1;

    for (guint i = 0; pp_sheet_has(values, PP_METRIC_COMPILE_OPTIONS) && i < run->functions->len;
         i++) {
        const char *options = pp_sheet_text(values, PP_METRIC_COMPILE_OPTIONS, i);
        double weight = pp_or(pp_sheet_number(values, PP_METRIC_INCLUSIVE_PCT, i),
                              pp_sheet_number(values, PP_METRIC_INCLUSIVE_TIME, i));

        if (options != NULL && weight > most && is_users(run, i)) {
            hottest = options;
            most = weight;
        }
    }
    if (hottest != NULL) {
        pp_compiler_from_options(profile, run, hottest);
    }
}
