#include "analyse/disguise.h"

#include <string.h>

#include "analyse/names.h"
#include "base/error.h"
#include "base/suggest.h"

/* `solve`, `solve_` and `solve_._omp_fn.0` are one Fortran procedure. */
static gboolean
is_called(const PpFunction *function, const char *wanted)
{
    PpSlice name = function->alias != NULL ? (PpSlice){ function->alias, strlen(function->alias) }
                                           : pp_symbol_parse(function->name).name;
    gsize length = pp_bare_name_length(wanted, strlen(wanted));

    return (pp_bare_name_length(name.text, name.length) == length &&
            memcmp(name.text, wanted, length) == 0) ||
           (function->alias == NULL && function->name == wanted);
}

static gboolean
has_module(const PpRun *run, const char *module)
{
    for (guint i = 0; i < run->functions->len; i++) {
        if (pp_run_function(run, i)->module == module) {
            return TRUE;
        }
    }
    return FALSE;
}

static gboolean
would_clash(const PpProfile *profile, const char *old_name, const char *new_name)
{
    gboolean has_old_label = FALSE;
    gboolean has_new_label = FALSE;

    for (guint i = 0; i < profile->runs->len; i++) {
        const PpRun *run = pp_profile_run(profile, i);

        has_old_label |= run->label == old_name;
        has_new_label |= run->label == new_name;
        /* Loop ids are unique only within a module. */
        if (run->loops->len > 0 && has_module(run, old_name) && has_module(run, new_name)) {
            return TRUE;
        }
    }
    return has_old_label && has_new_label;
}

static gboolean
replace(const char **name, const char *old_name, const char *new_name)
{
    gboolean is_old = *name == old_name;

    *name = is_old ? new_name : *name;
    return is_old;
}

static gboolean
rename_in_run(PpRun *run, const char *old_name, const char *new_name)
{
    gboolean is_found = replace(&run->label, old_name, new_name);

    run->label_is_stated |= is_found;
    is_found |= replace(&run->facts[PP_FACT_APPLICATION], old_name, new_name);
    for (guint i = 0; i < run->functions->len; i++) {
        PpFunction *function = pp_run_function(run, i);

        is_found |= replace(&function->module, old_name, new_name);
        if (is_called(function, old_name)) {
            function->alias = new_name;
            is_found = TRUE;
        }
    }
    return is_found;
}

static void
offer(GHashTable *seen, GPtrArray *names, const char *name)
{
    if (*name != '\0' && g_hash_table_add(seen, (gpointer)name)) {
        g_ptr_array_add(names, (gpointer)name);
    }
}

static gboolean
fail_to_find(PpProfile *profile, const char *old_name, GError **error)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) names = g_ptr_array_new();

    for (guint r = 0; r < profile->runs->len; r++) {
        const PpRun *run = pp_profile_run(profile, r);

        offer(seen, names, run->label);
        for (guint i = 0; i < run->functions->len; i++) {
            const PpFunction *function = pp_run_function(run, i);
            g_autofree char *short_name = pp_short_name(function->name);

            offer(seen, names,
                  function->alias != NULL ? function->alias
                                          : pp_profile_intern(profile, short_name));
            offer(seen, names, function->module);
        }
    }
    g_ptr_array_add(names, NULL);

    g_autofree char *advice = pp_suggest(old_name, (const char *const *)names->pdata);

    return pp_fail(error, PP_ERROR_USAGE,
                   "no function, module or run is named \"%s\", so it cannot be renamed; %s",
                   old_name, advice);
}

gboolean
pp_disguise_rename(PpProfile *profile, const char *old_name, const char *new_name, GError **error)
{
    gboolean is_found = FALSE;

    old_name = pp_profile_intern(profile, old_name);
    new_name = pp_profile_intern(profile, new_name);
    if (*old_name == '\0' || *new_name == '\0') {
        return pp_fail(error, PP_ERROR_USAGE, "renaming needs both names; write OLD=NEW");
    }
    if (old_name != new_name && would_clash(profile, old_name, new_name)) {
        return pp_fail(error, PP_ERROR_USAGE,
                       "another run or module is already named \"%s\"; choose a different name",
                       new_name);
    }
    for (guint i = 0; i < profile->runs->len; i++) {
        is_found |= rename_in_run(pp_profile_run(profile, i), old_name, new_name);
    }
    return is_found || fail_to_find(profile, old_name, error);
}
