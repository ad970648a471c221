#include "read/table/roster.h"

/* Both tables map to an index in the run, plus one. */
typedef struct {
    const char *name;
    GHashTable *function_of_name;
    GHashTable *loop_of_id;
} Module;

struct PpRoster {
    PpProfile *profile;
    PpRun *run;
    GHashTable *modules;
    GPtrArray *files; /* per function: that of its last loop */
    /* Rows of one module, and of one function, tend to follow each other. */
    Module *recent;
    const char *recent_name;
    guint recent_function;
};

static void
module_free(gpointer data)
{
    Module *module = data;

    g_hash_table_unref(module->function_of_name);
    g_hash_table_unref(module->loop_of_id);
    g_free(module);
}

PpRoster *
pp_roster_new(PpProfile *profile, PpRun *run)
{
    PpRoster *roster = g_new(PpRoster, 1);

    *roster = (PpRoster){
        .profile = profile,
        .run = run,
        .files = g_ptr_array_new(),
        .modules = g_hash_table_new_full(NULL, NULL, NULL, module_free),
    };
    return roster;
}

void
pp_roster_free(PpRoster *roster)
{
    g_hash_table_unref(roster->modules);
    g_ptr_array_unref(roster->files);
    g_free(roster);
}

static Module *
find_module(PpRoster *roster, const char *name)
{
    if (roster->recent == NULL || roster->recent->name != name) {
        roster->recent = g_hash_table_lookup(roster->modules, name);
        roster->recent_name = NULL;
    }
    if (roster->recent == NULL) {
        roster->recent = g_new(Module, 1);
        *roster->recent = (Module){
            .name = name,
            .function_of_name = g_hash_table_new(g_str_hash, g_str_equal),
            .loop_of_id = g_hash_table_new(NULL, NULL),
        };
        g_hash_table_insert(roster->modules, (gpointer)name, roster->recent);
    }
    return roster->recent;
}

guint
pp_roster_find_function(PpRoster *roster, const char *module, const char *name)
{
    GHashTable *indices = find_module(roster, module)->function_of_name;
    gpointer key = NULL;
    gpointer value = NULL;

    if (g_strcmp0(roster->recent_name, name) != 0) {
        g_hash_table_lookup_extended(indices, name, &key, &value);
        roster->recent_name = key;
        roster->recent_function = GPOINTER_TO_UINT(value) - 1;
    }
    return roster->recent_function;
}

guint
pp_roster_add_function(PpRoster *roster, PpFunction function)
{
    guint index = pp_run_add_function(roster->run, function);

    g_ptr_array_add(roster->files, NULL);
    if (pp_roster_find_function(roster, function.module, function.name) == PP_NONE) {
        g_hash_table_insert(roster->recent->function_of_name, (gpointer)function.name,
                            GUINT_TO_POINTER(index + 1));
    }
    return index;
}

guint
pp_roster_find_loop(PpRoster *roster, const char *module, int id)
{
    GHashTable *indices = find_module(roster, module)->loop_of_id;

    return GPOINTER_TO_UINT(g_hash_table_lookup(indices, GINT_TO_POINTER(id))) - 1;
}

guint
pp_roster_add_loop(PpRoster *roster, const char *module, PpLoop loop, const GArray *regions)
{
    Module *found = find_module(roster, module);
    gpointer *file = &roster->files->pdata[loop.function];

    loop.lines.file = pp_profile_intern_again(roster->profile, loop.lines.file, *file);
    *file = (gpointer)loop.lines.file;

    guint index = pp_run_add_loop(roster->run, loop);
    gboolean is_new = g_hash_table_insert(found->loop_of_id, GINT_TO_POINTER(loop.id),
                                          GUINT_TO_POINTER(index + 1));

    for (guint i = 0; regions->len > 1 && i < regions->len; i++) {
        PpLines region = g_array_index(regions, PpLines, i);

        region.file = pp_profile_intern(roster->profile, region.file);
        pp_run_add_loop_region(roster->run, index, region);
    }
    return is_new || *module == '\0' ? index : PP_NONE;
}
