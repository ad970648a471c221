#include "analyse/flags.h"

#include <string.h>

/* Nobody types this many -m switches in a row. */
#define LEAST_EXPANSION 10

/* The run's own, or else those of its hottest function that states any. */
static const char *
stated_flags(const PpBreakdown *breakdown)
{
    const PpRun *run = breakdown->run;
    const char *flags = run->facts[PP_FACT_FLAGS];
    double hottest = -1;

    for (guint i = 0; run->facts[PP_FACT_FLAGS] == NULL && i < run->functions->len; i++) {
        const char *options = pp_sheet_text(&run->function_values, PP_METRIC_COMPILE_OPTIONS, i);
        double time = pp_or(breakdown->functions[i].time, 0);

        if (options != NULL && strchr(options, '-') != NULL && time > hottest) {
            flags = options;
            hottest = time;
        }
    }
    return flags;
}

/* Flags that name files or steer the driver differ between any two builds, and change no code. */
static gboolean
shapes_code(const char *word)
{
    static const char *const idle[] = { "-o",       "-c",      "-M",  "-MD", "-MF",
                                        "-MT",      "-MMD",    "-MP", "-J",  "-module",
                                        "-isystem", "--intel", NULL };
    static const char *const idle_prefixes[] = {
        "-I", "-L", "--driver-mode", "--gcc-toolchain", "-grecord-", "-frecord-"
    };

    for (gsize i = 0; i < G_N_ELEMENTS(idle_prefixes); i++) {
        if (g_str_has_prefix(word, idle_prefixes[i])) {
            return FALSE;
        }
    }
    return word[0] == '-' && word[1] != '\0' && strstr(word, "<path>") == NULL &&
           !g_strv_contains(idle, word) && !g_str_has_suffix(word, "...");
}

static gboolean
takes_next_word(const char *word)
{
    static const char *const flags[] = { "-D",     "-U",  "-mllvm",  "--param", "-fp-model",
                                         "-align", "-tp", "-Xclang", "-x",      NULL };

    return g_strv_contains(flags, word);
}

/* GCC records -march=native as the processor's name, every instruction set and the cache sizes.
 * Returns how many such words follow the flag. */
static guint
expansion_length(char *const *flag)
{
    char *const *word = flag + 1;

    while (g_str_has_prefix(*flag, "-march=") && *word != NULL) {
        if (g_str_equal(*word, "--param") && word[1] != NULL &&
            strstr(word[1], "-cache-") != NULL) {
            word += 2;
        } else if ((g_str_has_prefix(*word, "-m") && strchr(*word, '=') == NULL) ||
                   (g_str_has_prefix(*word, "--param=") && strstr(*word, "-cache-") != NULL)) {
            word++;
        } else {
            break;
        }
    }
    return word - flag > LEAST_EXPANSION ? (guint)(word - flag - 1) : 0;
}

static int
importance(const char *flag)
{
    static const char *const prefixes[] = { "-O", "-march", "-mcpu", "-x", "-m", "-f", "-q" };
    int place = 0;

    while (place < (int)G_N_ELEMENTS(prefixes) && !g_str_has_prefix(flag, prefixes[place])) {
        place++;
    }
    return -place;
}

static int
by_importance(gconstpointer a, gconstpointer b)
{
    return importance(*(const char *const *)b) - importance(*(const char *const *)a);
}

typedef struct {
    GPtrArray *flags; /* distinct; NULL if the text is */
    gboolean has_expansion;
} Flags;

static Flags
split_flags(PpArena *arena, const char *text)
{
    if (text == NULL) {
        return (Flags){ 0 };
    }
    g_auto(GStrv) words = g_strsplit(text, " ", -1);
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    Flags split = { .flags = g_ptr_array_new() };

    for (char **word = words; *word != NULL; word++) {
        if (!shapes_code(*word)) {
            continue;
        }
        gboolean is_pair = takes_next_word(word[0]) && word[1] != NULL;
        /* Some compilers record -DNAME as "-D NAME". */
        const char *gap = is_pair && strchr("DU", word[0][1]) == NULL ? " " : "";
        const char *flag = pp_arena_printf(arena, "%s%s%s", word[0], gap, is_pair ? word[1] : "");
        guint implied = expansion_length(word);

        word += is_pair ? 1 : implied;
        if (g_hash_table_add(seen, (gpointer)flag)) {
            g_ptr_array_add(split.flags, (gpointer)flag);
            split.has_expansion |= implied > 0;
        }
    }
    g_ptr_array_sort(split.flags, by_importance);
    return split;
}

static const char *
join_flags(PpArena *arena, GPtrArray *flags)
{
    g_ptr_array_add(flags, NULL);
    return pp_arena_keep(arena, g_strjoinv(" ", (char **)flags->pdata));
}

const char *
pp_flags_brief(PpArena *arena, const char *flags)
{
    Flags split = split_flags(arena, flags);
    g_autoptr(GPtrArray) list = split.flags;
    const char *text = list != NULL ? join_flags(arena, list) : NULL;

    return split.has_expansion ? pp_arena_printf(arena, "%s (and what -march implies)", text)
                               : text;
}

const char *const *
pp_unshared_flags(PpArena *arena, const char *const *texts, guint count, const char *kept_prefix)
{
    const char **own = pp_arena_new0(arena, const char *, count);
    g_autofree GPtrArray **flags = g_new0(GPtrArray *, count);
    g_autoptr(GHashTable) uses = g_hash_table_new(g_str_hash, g_str_equal);
    guint known = 0;

    for (guint i = 0; i < count; i++) {
        flags[i] = split_flags(arena, texts[i]).flags;
        known += flags[i] != NULL;
        for (guint k = 0; flags[i] != NULL && k < flags[i]->len; k++) {
            guint users = GPOINTER_TO_UINT(g_hash_table_lookup(uses, flags[i]->pdata[k]));

            g_hash_table_insert(uses, flags[i]->pdata[k], GUINT_TO_POINTER(users + 1));
        }
    }
    for (guint i = 0; i < count; i++) {
        g_autoptr(GPtrArray) all = flags[i];
        g_autoptr(GPtrArray) unshared = g_ptr_array_new();

        for (guint k = 0; all != NULL && k < all->len; k++) {
            char *flag = all->pdata[k];

            if (known == 1 || GPOINTER_TO_UINT(g_hash_table_lookup(uses, flag)) < known ||
                (kept_prefix != NULL && g_str_has_prefix(flag, kept_prefix))) {
                g_ptr_array_add(unshared, flag);
            }
        }
        own[i] = all != NULL ? join_flags(arena, unshared) : NULL;
    }
    return own;
}

const char *const *
pp_own_flags(PpArena *arena, PpBreakdown *const *breakdowns, guint run_count)
{
    g_autofree const char **texts = g_new(const char *, run_count);

    for (guint run = 0; run < run_count; run++) {
        texts[run] = stated_flags(breakdowns[run]);
    }
    return pp_unshared_flags(arena, texts, run_count, NULL);
}
