#include "read/table/roster.h"

/* Both tables map to an index in the run, plus one. */
typedef struct {
    const char *name;
    GHashTable *function_of_name;
    GHashTable *loop_of_id;
} Module;

/* The function and the file of some consecutive loops, as the table spells them. */
typedef struct {
    const char *module, *name, *file;
    guint first_loop;
} Claim;

struct PpRoster {
    PpProfile *profile;
    PpRun *run;
    GHashTable *modules;
    GPtrArray *files; /* per function: that of its last loop */
    Module *recent;
    GArray *claims;
    GStringChunk *claimed; /* their texts */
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
        .claims = g_array_new(FALSE, FALSE, sizeof(Claim)),
        .claimed = g_string_chunk_new(4096),
        .modules = g_hash_table_new_full(NULL, NULL, NULL, module_free),
    };
    return roster;
}

void
pp_roster_free(PpRoster *roster)
{
    g_hash_table_unref(roster->modules);
    g_ptr_array_unref(roster->files);
    g_array_unref(roster->claims);
    g_string_chunk_free(roster->claimed);
    g_free(roster);
}

static Module *
find_module(PpRoster *roster, const char *name)
{
    if (roster->recent == NULL || roster->recent->name != name) {
        roster->recent = g_hash_table_lookup(roster->modules, name);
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

static guint
look_up(GHashTable *indices, gconstpointer key)
{
    return GPOINTER_TO_UINT(g_hash_table_lookup(indices, key)) - 1;
}

guint
pp_roster_add_function(PpRoster *roster, PpFunction function)
{
    GHashTable *indices = find_module(roster, function.module)->function_of_name;
    guint index = pp_run_add_function(roster->run, function);

    g_ptr_array_add(roster->files, NULL);
    if (look_up(indices, function.name) == PP_NONE) {
        g_hash_table_insert(indices, (gpointer)function.name, GUINT_TO_POINTER(index + 1));
    }
    return index;
}

guint
pp_roster_find_loop(PpRoster *roster, const char *module, int id)
{
    return look_up(find_module(roster, module)->loop_of_id, GINT_TO_POINTER(id));
}

static const char *
intern_file(PpRoster *roster, guint function, const char *file)
{
    gpointer *last = &roster->files->pdata[function];

    *last = (gpointer)pp_profile_intern_again(roster->profile, file, *last);
    return *last;
}

static void
claim_next_loop(PpRoster *roster, const char *module, const char *name, const char *file)
{
    GArray *claims = roster->claims;
    const Claim *last = claims->len > 0 ? &g_array_index(claims, Claim, claims->len - 1) : NULL;

    if (last == NULL || last->module != module || strcmp(last->name, name) != 0 ||
        g_strcmp0(last->file, file) != 0) {
        Claim claim = {
            .module = module,
            .name = g_string_chunk_insert(roster->claimed, name),
            .file = file != NULL ? g_string_chunk_insert(roster->claimed, file) : NULL,
            .first_loop = roster->run->loops->len,
        };

        g_array_append_val(claims, claim);
    }
}

guint
pp_roster_add_loop(PpRoster *roster, const char *module, PpLoop loop, const PpEntry *entry)
{
    if (entry->name != NULL) {
        claim_next_loop(roster, module, *entry->name != '\0' ? entry->name : PP_UNNAMED_FUNCTION,
                        loop.lines.file);
    } else {
        loop.lines.file = intern_file(roster, loop.function, loop.lines.file);
    }
    guint index = pp_run_add_loop(roster->run, loop);
    gboolean is_new = g_hash_table_insert(find_module(roster, module)->loop_of_id,
                                          GINT_TO_POINTER(loop.id), GUINT_TO_POINTER(index + 1));

    for (guint i = 0; entry->regions->len > 1 && i < entry->regions->len; i++) {
        PpLines region = g_array_index(entry->regions, PpLines, i);

        region.file = pp_profile_intern(roster->profile, region.file);
        pp_run_add_loop_region(roster->run, index, region);
    }
    return is_new || *module == '\0' ? index : PP_NONE;
}

static guint
find_owner(PpRoster *roster, const Claim *claim, guint *next_row)
{
    GHashTable *indices = find_module(roster, claim->module)->function_of_name;
    guint index = look_up(indices, claim->name);

    if (index != PP_NONE) {
        return index;
    }
    PpFunction function = {
        .name = pp_profile_intern(roster->profile, claim->name),
        .module = claim->module,
        .input_row = (*next_row)++,
    };

    /* Interning spells out control bytes, so the name may be known after all. */
    index = strcmp(function.name, claim->name) != 0 ? look_up(indices, function.name) : PP_NONE;
    return index != PP_NONE ? index : pp_roster_add_function(roster, function);
}

/* Done between the rows of a large table, each of these look-ups would miss the cache. */
void
pp_roster_settle(PpRoster *roster, guint *next_row)
{
    for (guint i = 0; i < roster->claims->len; i++) {
        const Claim *claim = &g_array_index(roster->claims, Claim, i);
        guint end = i + 1 < roster->claims->len ? claim[1].first_loop : roster->run->loops->len;
        guint function = find_owner(roster, claim, next_row);
        const char *file = intern_file(roster, function, claim->file);

        for (guint loop = claim->first_loop; loop < end; loop++) {
            pp_run_loop(roster->run, loop)->function = function;
            pp_run_loop(roster->run, loop)->lines.file = file;
        }
    }
    g_array_set_size(roster->claims, 0);
    g_string_chunk_clear(roster->claimed);
}
