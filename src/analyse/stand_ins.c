#include "analyse/stand_ins.h"

#include <string.h>

#include "analyse/categories.h"
#include "analyse/names.h"
#include "analyse/runtime.h"
#include "base/arena.h"

struct PpStandIns {
    PpProfile *profile;
    PpArena *arena;
    GHashTable *by_noun;    /* noun -> table of original -> number */
    GHashTable *bare_names; /* short name -> stand-in */
    GHashTable *symbols, *modules;
    GHashTable *uses; /* stand-in -> how many originals came to it */
};

static const char *
intern_part(const PpStandIns *stand_ins, const char *text, gsize length)
{
    g_autofree char *copy = g_strndup(text, length);

    return pp_profile_intern(stand_ins->profile, copy);
}

const char *
pp_stand_in_numbered(PpStandIns *stand_ins, const char *noun, const char *original)
{
    GHashTable *known = g_hash_table_lookup(stand_ins->by_noun, noun);

    if (known == NULL) {
        known = g_hash_table_new(NULL, NULL);
        g_hash_table_insert(stand_ins->by_noun, (gpointer)noun, known);
    }
    const char *name = g_hash_table_lookup(known, original);

    if (name == NULL) {
        g_autofree char *text = g_strdup_printf("%s%u", noun, g_hash_table_size(known) + 1);

        name = pp_profile_intern(stand_ins->profile, text);
        g_hash_table_insert(known, (gpointer)original, (gpointer)name);
    }
    return name;
}

/* The routines of compilers' runtimes, and code without a symbol, say nothing of the program. */
static gboolean
is_public(const char *short_name)
{
    return *short_name == '\0' || pp_runtime_family(short_name, "") != NULL ||
           (pp_name_is_placeholder(short_name) && strchr(short_name + 1, '@') == NULL);
}

static void
gather_name(PpStandIns *stand_ins, GPtrArray *names, PpSlice name)
{
    const char *bare =
        intern_part(stand_ins, name.text, pp_bare_name_length(name.text, name.length));

    if (!is_public(bare) && g_hash_table_add(stand_ins->bare_names, (gpointer)bare)) {
        g_ptr_array_add(names, (gpointer)bare);
    }
}

static int
compare_names(gconstpointer a, gconstpointer b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

/* Findings and checks know these kinds of function by the start of their names. */
static const char *
noun_for(const char *name)
{
    if (pp_name_is_placeholder(name)) {
        return "unknown_function";
    }
    return g_str_has_prefix(name, "__libm_") ? "__libm_function" : "function";
}

/* `step_kernel` must still extend `step`, since builds are matched by that. */
static void
number_names(PpStandIns *stand_ins, GPtrArray *names)
{
    typedef struct {
        const char *name;
        const char *stem; /* the stand-in that its own extends, or NULL */
    } Prefix;
    g_autoptr(GArray) prefixes = g_array_new(FALSE, FALSE, sizeof(Prefix));
    int digits = g_snprintf(NULL, 0, "%u", names->len);

    g_ptr_array_sort(names, compare_names);
    for (guint i = 0; i < names->len; i++) {
        Prefix own = { .name = names->pdata[i] };

        for (; prefixes->len > 0; g_array_set_size(prefixes, prefixes->len - 1)) {
            const Prefix *last = &g_array_index(prefixes, Prefix, prefixes->len - 1);

            if (g_str_has_prefix(own.name, last->name)) {
                own.stem = own.name[strlen(last->name)] == '_'
                               ? g_hash_table_lookup(stand_ins->bare_names, last->name)
                               : last->stem;
                break;
            }
        }
        const char *noun = noun_for(own.name);
        const char *name = own.stem != NULL
                               ? pp_arena_printf(stand_ins->arena, "%s_%u", own.stem, i + 1)
                               : pp_arena_printf(stand_ins->arena, "%s%0*u", noun, digits, i + 1);

        g_hash_table_insert(stand_ins->bare_names, (gpointer)own.name, (gpointer)name);
        g_array_append_val(prefixes, own);
    }
}

PpStandIns *
pp_stand_ins_new(PpProfile *profile)
{
    PpStandIns *stand_ins = g_new(PpStandIns, 1);
    g_autoptr(GPtrArray) names = g_ptr_array_new();

    *stand_ins = (PpStandIns){
        .profile = profile,
        .arena = pp_arena_new(),
        .by_noun = g_hash_table_new_full(g_str_hash, g_str_equal, NULL,
                                         (GDestroyNotify)g_hash_table_unref),
        .bare_names = g_hash_table_new(NULL, NULL),
        .symbols = g_hash_table_new(NULL, NULL),
        .modules = g_hash_table_new(NULL, NULL),
        .uses = g_hash_table_new(NULL, NULL),
    };
    for (guint r = 0; r < profile->runs->len; r++) {
        const PpRun *run = pp_profile_run(profile, r);

        for (guint i = 0; i < run->functions->len; i++) {
            const PpFunction *function = pp_run_function(run, i);

            gather_name(stand_ins, names, pp_symbol_parse(function->name).name);
            if (function->alias != NULL) {
                gather_name(stand_ins, names,
                            (PpSlice){ function->alias, strlen(function->alias) });
            }
        }
    }
    number_names(stand_ins, names);
    return stand_ins;
}

void
pp_stand_ins_free(PpStandIns *stand_ins)
{
    pp_arena_free(stand_ins->arena);
    g_hash_table_unref(stand_ins->by_noun);
    g_hash_table_unref(stand_ins->bare_names);
    g_hash_table_unref(stand_ins->symbols);
    g_hash_table_unref(stand_ins->modules);
    g_hash_table_unref(stand_ins->uses);
    g_free(stand_ins);
}

const char *
pp_stand_in_short_name(PpStandIns *stand_ins, const char *short_name)
{
    gsize length = pp_bare_name_length(short_name, strlen(short_name));
    const char *bare =
        g_hash_table_lookup(stand_ins->bare_names, intern_part(stand_ins, short_name, length));

    if (bare == NULL) {
        return short_name;
    }
    g_autofree char *name = g_strconcat(bare, short_name + length, NULL);

    return pp_profile_intern(stand_ins->profile, name);
}

static const char *
numbered_part(PpStandIns *stand_ins, const char *noun, PpSlice part)
{
    return pp_stand_in_numbered(stand_ins, noun, intern_part(stand_ins, part.text, part.length));
}

/* How many originals have come to this text, this one included. */
static guint
count_use(const PpStandIns *stand_ins, const char *text)
{
    gpointer key = (gpointer)pp_profile_intern(stand_ins->profile, text);
    guint uses = GPOINTER_TO_UINT(g_hash_table_lookup(stand_ins->uses, key)) + 1;

    g_hash_table_insert(stand_ins->uses, key, GUINT_TO_POINTER(uses));
    return uses;
}

/* A symbol that parses to the same parts. */
static const char *
rebuild_symbol(PpStandIns *stand_ins, const char *original)
{
    PpSymbol symbol = pp_symbol_parse(original);
    const char *name = pp_stand_in_short_name(
        stand_ins, intern_part(stand_ins, symbol.name.text, symbol.name.length));
    g_autoptr(GString) text = g_string_new(NULL);

    if (symbol.owner.length > 0) {
        g_string_append_printf(text, "__%s_MOD_", numbered_part(stand_ins, "unit", symbol.owner));
    }
    g_string_append_printf(text, "%s%s", name, symbol.lost_underscore ? "_" : "");
    if (symbol.parameters.length > 0) {
        g_string_append_printf(text, "(%s)",
                               numbered_part(stand_ins, "arguments", symbol.parameters));
    }
    if (symbol.line.length > 0) {
        g_string_append_printf(text, "$omp$region@%.*s", (int)symbol.line.length, symbol.line.text);
    } else if (symbol.clone.length > 0) {
        g_string_append_printf(text, " [clone .%s]",
                               numbered_part(stand_ins, "copy", symbol.clone));
    }
    guint uses = count_use(stand_ins, text->str);

    /* Symbols that differed in what is dropped, such as a return type, still differ. */
    if (uses > 1) {
        g_string_append_printf(
            text, symbol.line.length + symbol.clone.length > 0 ? " [clone .%u]" : "@@%u", uses);
    }
    return pp_profile_intern(stand_ins->profile, text->str);
}

const char *
pp_stand_in_symbol(PpStandIns *stand_ins, const char *symbol)
{
    const char *name = g_hash_table_lookup(stand_ins->symbols, symbol);

    if (name == NULL) {
        name = rebuild_symbol(stand_ins, symbol);
        g_hash_table_insert(stand_ins->symbols, (gpointer)symbol, (gpointer)name);
    }
    return name;
}

/* A system library keeps the first word of its name, which gives its category: "libm.module2.so".
 */
static const char *
rebuild_library(PpStandIns *stand_ins, const char *library, const char *noun)
{
    gsize length = strspn(library, "abcdefghijklmnopqrstuvwxyz");

    for (; pp_module_is_system(library) && length < strlen(library); length++) {
        const char *name =
            pp_arena_printf(stand_ins->arena, "%.*s.%s.so", (int)length, library, noun);

        if (pp_module_is_system(name) && pp_module_category(name) == pp_module_category(library)) {
            return name;
        }
    }
    return pp_arena_printf(stand_ins->arena, "lib%s.so", noun);
}

static const char *
rebuild_module(PpStandIns *stand_ins, const char *module)
{
    const char *noun =
        numbered_part(stand_ins, "module", (PpSlice){ module, pp_module_stem_length(module) });

    if (module[0] == '[') {
        return pp_arena_printf(stand_ins->arena, "[%s%s]",
                               pp_module_category(module) != NULL ? "kernel." : "", noun);
    }
    if (!pp_module_is_library(module)) {
        return pp_module_is_executable(module) ? noun : module;
    }
    const char *name = rebuild_library(stand_ins, module, noun);
    guint version = count_use(stand_ins, name);

    return version > 1 ? pp_arena_printf(stand_ins->arena, "%s.%u", name, version) : name;
}

const char *
pp_stand_in_module(PpStandIns *stand_ins, const char *module)
{
    const char *name = *module == '\0' || g_str_equal(module, "[unknown]")
                           ? module
                           : g_hash_table_lookup(stand_ins->modules, module);

    if (name == NULL) {
        name = pp_profile_intern(stand_ins->profile, rebuild_module(stand_ins, module));
        g_hash_table_insert(stand_ins->modules, (gpointer)module, (gpointer)name);
    }
    return name;
}
