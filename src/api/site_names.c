#include "api/site.h"
#include "profile/paths.h"

#define MAX_STEM_BYTES 80

/* Lower-case letters, digits, "_", "-" and inner dots are safe in a URL and on any file system. */
static char *
safe_stem(const char *name, gsize length)
{
    GString *stem = g_string_new(NULL);
    char separator = '\0';

    for (gsize i = 0; i < length && stem->len < MAX_STEM_BYTES; i++) {
        /* Jekyll, which GitHub Pages may run, leaves out a file that starts with an underscore. */
        if (!g_ascii_isalnum(name[i]) && (name[i] != '_' || stem->len == 0)) {
            separator = name[i] == '.' && separator == '\0' ? '.' : '-';
            continue;
        }
        if (separator != '\0' && stem->len > 0) {
            g_string_append_c(stem, separator);
        }
        g_string_append_c(stem, g_ascii_tolower(name[i]));
        separator = '\0';
    }
    g_string_append(stem, stem->len == 0 ? "experiment" : "");
    return g_string_free(stem, FALSE);
}

static gsize
length_without_extension(const char *name)
{
    const char *dot = strrchr(name, '.');
    gboolean is_extension =
        dot != NULL && dot > name && g_ascii_isalpha(dot[1]) && strpbrk(dot, "/-_ ") == NULL;

    return is_extension ? (gsize)(dot - name) : strlen(name);
}

/* `taken` maps each file name to the last number that was tried after its stem. */
static char *
claim_file_name(GHashTable *taken, const char *stem)
{
    g_autofree char *plain = g_strconcat(stem, ".html", NULL);
    guint number = GPOINTER_TO_UINT(g_hash_table_lookup(taken, plain));
    char *name = g_strdup(plain);

    while (g_hash_table_contains(taken, name)) {
        g_free(name);
        name = g_strdup_printf("%s-%u.html", stem, ++number);
    }
    g_hash_table_insert(taken, g_strdup(name), GUINT_TO_POINTER(1));
    g_hash_table_insert(taken, g_strdup(plain), GUINT_TO_POINTER(MAX(number, 1)));
    return name;
}

static char **
find_endings(const GArray *entries)
{
    g_auto(GStrv) paths = g_new0(char *, entries->len + 1);

    for (guint i = 0; i < entries->len; i++) {
        paths[i] = g_canonicalize_filename(pp_site_entry(entries, i)->path, NULL);
    }
    return pp_path_endings((const char *const *)paths, entries->len);
}

void
pp_site_name_entries(GArray *entries, const PpOptions *options)
{
    g_autoptr(GHashTable) taken = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_auto(GStrv) endings = find_endings(entries);

    g_free(claim_file_name(taken, "index"));
    for (guint i = 0; i < entries->len; i++) {
        PpSiteEntry *entry = pp_site_entry(entries, i);
        gboolean is_labelled = i < options->labels->len;

        entry->name = is_labelled             ? pp_text_clean(options->labels->pdata[i])
                      : options->is_anonymous ? g_strdup_printf("Experiment %u", i + 1)
                                              : pp_text_clean(endings[i]);

        g_autofree char *stem = safe_stem(
            entry->name, is_labelled ? strlen(entry->name) : length_without_extension(entry->name));

        entry->file_name = claim_file_name(taken, stem);
    }
}
