#include "analyse/flags.h"

#include <string.h>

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
    static const char *const idle[] = { "-o",  "-c",   "-I",  "-L", "-M",      "-MD",      "-MF",
                                        "-MT", "-MMD", "-MP", "-J", "-module", "-isystem", NULL };

    return word[0] == '-' && word[1] != '\0' && strstr(word, "<path>") == NULL &&
           !g_strv_contains(idle, word) && strchr("IL", word[1]) == NULL &&
           !g_str_has_prefix(word, "--driver-mode") && !g_str_has_suffix(word, "...");
}

static gboolean
takes_next_word(const char *word)
{
    static const char *const flags[] = { "-D",     "-U",  "-mllvm",  "--param", "-fp-model",
                                         "-align", "-tp", "-Xclang", NULL };

    return g_strv_contains(flags, word);
}

/* The distinct flags, in their order. */
static GPtrArray *
split_flags(PpArena *arena, const char *text)
{
    g_auto(GStrv) words = g_strsplit(text, " ", -1);
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    GPtrArray *flags = g_ptr_array_new();

    for (char **word = words; *word != NULL; word++) {
        if (!shapes_code(*word)) {
            continue;
        }
        gboolean is_pair = takes_next_word(word[0]) && word[1] != NULL;
        /* Some compilers record -DNAME as "-D NAME". */
        const char *gap = is_pair && strchr("DU", word[0][1]) == NULL ? " " : "";
        const char *flag = pp_arena_printf(arena, "%s%s%s", word[0], gap, is_pair ? word[1] : "");

        word += is_pair;
        if (g_hash_table_add(seen, (gpointer)flag)) {
            g_ptr_array_add(flags, (gpointer)flag);
        }
    }
    return flags;
}

const char *const *
pp_own_flags(PpArena *arena, PpBreakdown *const *breakdowns, guint run_count)
{
    const char **own = pp_arena_new0(arena, const char *, run_count);
    g_autofree GPtrArray **flags = g_new0(GPtrArray *, run_count);
    g_autoptr(GHashTable) uses = g_hash_table_new(g_str_hash, g_str_equal);
    guint known = 0;

    for (guint run = 0; run < run_count; run++) {
        const char *text = stated_flags(breakdowns[run]);

        flags[run] = text != NULL ? split_flags(arena, text) : NULL;
        known += text != NULL;
        for (guint i = 0; text != NULL && i < flags[run]->len; i++) {
            gpointer flag = flags[run]->pdata[i];
            guint count = GPOINTER_TO_UINT(g_hash_table_lookup(uses, flag));

            g_hash_table_insert(uses, flag, GUINT_TO_POINTER(count + 1));
        }
    }
    for (guint run = 0; run < run_count; run++) {
        g_autoptr(GPtrArray) all = flags[run];
        g_autoptr(GString) text = g_string_new(NULL);

        for (guint i = 0; all != NULL && i < all->len; i++) {
            if (known == 1 || GPOINTER_TO_UINT(g_hash_table_lookup(uses, all->pdata[i])) < known) {
                g_string_append(text, text->len > 0 ? " " : "");
                g_string_append(text, all->pdata[i]);
            }
        }
        own[run] = all != NULL ? pp_arena_copy(arena, text->str, -1) : NULL;
    }
    return own;
}
