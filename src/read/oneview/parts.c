#include "read/oneview/parts.h"

#include <errno.h>
#include <fnmatch.h>
#include <stdint.h>
#include <sys/stat.h>

#include "base/number.h"

/* Someone may pass a home folder by mistake. */
#define MAX_FOLDERS 20000U
#define MAX_DEPTH 6U

/* Names only choose among an experiment's thousands of files; their content says what they hold.
 * Of two names for one kind, the first counts. */
static const struct {
    const char *pattern;
    PpPartKind kind;
} names[] = {
    { "fcts_and_loops.html", PP_PART_FUNCTIONS_PAGE },
    { "functions.html", PP_PART_FUNCTIONS_PAGE },
    { "loops_index.html", PP_PART_LOOPS_PAGE },
    { "loops.html", PP_PART_LOOPS_PAGE },
    { "index.html", PP_PART_SUMMARY_PAGE },
    { "application.html", PP_PART_CATEGORIES_PAGE },
    { "lprof_functions.csv", PP_PART_FUNCTIONS_CSV },
    { "*_lprof_functions_summary_*.csv", PP_PART_FUNCTIONS_CSV },
    { "lprof_loops.csv", PP_PART_LOOPS_CSV },
    { "*_lprof_loops_summary_*.csv", PP_PART_LOOPS_CSV },
    { "expert_loops.csv", PP_PART_EXPERT_CSV },
    { "expert.csv", PP_PART_EXPERT_CSV },
    { "expert_run.csv", PP_PART_TIMES_CSV },
    { "global_metrics.csv", PP_PART_METRICS_CSV },
    { "lprof_categorization.csv", PP_PART_CATEGORIES_CSV },
    { "*_lprof_cat_summary_*.csv", PP_PART_CATEGORIES_CSV },
    { "lprof_functions_cats_headers.csv", PP_PART_CATEGORY_NAMES_CSV },
    { "local_vars.csv", PP_PART_FACTS_FILE },
    { "local_vars.txt", PP_PART_FACTS_FILE },
};

/* The folders in which an experiment keeps its CSV files. */
static const char *const inner_folders[] = {
    "shared", "static_data", "RESULTS",           "*_one_csv",
    "lprof",  "lprof_npsu",  "lprof*_run_[0-9]*", "run_[0-9]*",
};

static const char *
last_name(const char *path)
{
    const char *slash = strrchr(path, '/');

    return slash != NULL ? slash + 1 : path;
}

static guint
rank_of(const char *path)
{
    guint rank = 0;

    while (rank < G_N_ELEMENTS(names) && fnmatch(names[rank].pattern, last_name(path), 0) != 0) {
        rank++;
    }
    return rank;
}

static gboolean
is_inner_folder(const char *name)
{
    for (gsize i = 0; i < G_N_ELEMENTS(inner_folders); i++) {
        if (fnmatch(inner_folders[i], name, 0) == 0) {
            return TRUE;
        }
    }
    return FALSE;
}

static void
part_clear(gpointer data)
{
    PpPart *part = data;

    g_free(part->path);
    g_free(part->experiment);
}

GArray *
pp_parts_new(void)
{
    GArray *parts = g_array_new(FALSE, FALSE, sizeof(PpPart));

    g_array_set_clear_func(parts, part_clear);
    return parts;
}

gboolean
pp_parts_add(GArray *parts, const char *path)
{
    guint rank = rank_of(path);

    if (rank == G_N_ELEMENTS(names)) {
        return FALSE;
    }
    PpPart part = {
        .path = g_strdup(path),
        .experiment = g_canonicalize_filename(path, NULL),
        .kind = names[rank].kind,
    };

    *strrchr(part.experiment, '/') = '\0';
    for (int up = 0;
         up < 2 && !pp_part_is_page(part.kind) && is_inner_folder(last_name(part.experiment));
         up++) {
        char *slash = strrchr(part.experiment, '/');
        const char *run = strstr(slash, "run_");

        part.run = run != NULL ? (guint)g_ascii_strtoull(run + strlen("run_"), NULL, 10) : part.run;
        *slash = '\0';
        if (g_str_equal(slash + 1, "shared")) {
            break;
        }
    }
    g_array_append_val(parts, part);
    return TRUE;
}

static PpPart *
part_at(const GArray *parts, guint index)
{
    return &g_array_index(parts, PpPart, index);
}

static int
compare_parts(gconstpointer first, gconstpointer second)
{
    const PpPart *a = first;
    const PpPart *b = second;

    if (a->run != b->run) {
        return a->run < b->run ? -1 : 1;
    }
    return (int)rank_of(a->path) - (int)rank_of(b->path);
}

gboolean
pp_parts_make_one_run(GArray *parts)
{
    g_array_sort(parts, compare_parts);
    for (guint i = 1; i < parts->len; i++) {
        const PpPart *a = part_at(parts, i - 1);
        const PpPart *b = part_at(parts, i);

        if (a->kind == b->kind || a->run != b->run ||
            pp_part_is_page(a->kind) != pp_part_is_page(b->kind) ||
            !g_str_equal(a->experiment, b->experiment)) {
            return FALSE;
        }
    }
    return TRUE;
}

static int
compare_paths(gconstpointer a, gconstpointer b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

GPtrArray *
pp_folder_list(const char *folder, GError **error)
{
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);

    if (entries == NULL) {
        pp_fail_at(error, PP_ERROR_FILE, (PpPlace){ .file = folder },
                   "cannot be read: %s; check the name and its permissions", g_strerror(errno));
        return NULL;
    }
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);

    for (const char *name; (name = g_dir_read_name(entries)) != NULL;) {
        if (name[0] != '.') {
            g_ptr_array_add(paths, g_build_filename(folder, name, NULL));
        }
    }
    g_ptr_array_sort(paths, compare_paths);
    return paths;
}

gboolean
pp_folder_has_pages(const char *folder)
{
    for (gsize i = 0; names[i].kind <= PP_PART_LOOPS_PAGE; i++) {
        g_autofree char *path = g_build_filename(folder, names[i].pattern, NULL);

        if (g_file_test(path, G_FILE_TEST_IS_REGULAR)) {
            return TRUE;
        }
    }
    return FALSE;
}

gboolean
pp_fail_several(GError **error, const char *folder, const GPtrArray *paths, const char *noun)
{
    const guint shown = 3;
    g_autoptr(GString) list = g_string_new(NULL);

    for (guint i = 0; i < MIN(paths->len, shown); i++) {
        g_string_append_printf(list, "%s%s", i > 0 ? ", " : "", (const char *)paths->pdata[i]);
    }
    return pp_fail_at(error, PP_ERROR_USAGE, (PpPlace){ .file = folder },
                      "holds %s (%s%s); pass one of them, or several to compare them, or give "
                      "them to \"perfplate site\" for a page each",
                      pp_count(paths->len, noun).text, list->str,
                      paths->len > shown ? ", ..." : "");
}

typedef struct {
    GArray *pages, *files; /* PpPart */
    GPtrArray *queue;      /* the folders of the next level */
    GHashTable *seen;      /* by device and inode, since links can lead in circles */
} Search;

static void
enqueue(Search *search, const char *path)
{
    struct stat status;

    if (g_hash_table_size(search->seen) < MAX_FOLDERS && stat(path, &status) == 0 &&
        S_ISDIR(status.st_mode) &&
        g_hash_table_add(search->seen, g_strdup_printf("%jx:%jx", (uintmax_t)status.st_dev,
                                                       (uintmax_t)status.st_ino))) {
        g_ptr_array_add(search->queue, g_strdup(path));
    }
}

/* The pages below a report's own are its details, or the reports that it compares. */
static void
search_folder(Search *search, const char *folder, const GPtrArray *paths)
{
    g_autoptr(GArray) parts = pp_parts_new();
    gboolean has_pages = pp_folder_has_pages(folder);

    for (guint i = 0; i < paths->len; i++) {
        pp_parts_add(parts, paths->pdata[i]);
    }
    for (guint i = 0; i < parts->len; i++) {
        const PpPart *part = part_at(parts, i);

        /* Opening a pipe would wait for ever. A broken link is kept, to be reported. */
        if ((has_pages || !pp_part_is_page(part->kind)) &&
            (g_file_test(part->path, G_FILE_TEST_IS_REGULAR) ||
             !g_file_test(part->path, G_FILE_TEST_EXISTS))) {
            pp_parts_add(pp_part_is_page(part->kind) ? search->pages : search->files, part->path);
        }
    }
    for (guint i = 0; i < paths->len && !has_pages; i++) {
        const char *name = last_name(paths->pdata[i]);

        if (!g_str_equal(name, "tools") && !g_str_equal(name, "logs") &&
            !g_str_has_suffix(name, ".csv")) {
            enqueue(search, paths->pdata[i]);
        }
    }
}

static gboolean
search_below(Search *search, const char *top, GError **error)
{
    enqueue(search, top);
    for (guint depth = 0; depth <= MAX_DEPTH; depth++) {
        g_autoptr(GPtrArray) level = g_steal_pointer(&search->queue);

        search->queue = g_ptr_array_new_with_free_func(g_free);
        for (guint i = 0; i < level->len; i++) {
            g_autoptr(GPtrArray) paths = pp_folder_list(level->pdata[i], depth == 0 ? error : NULL);

            if (paths != NULL) {
                search_folder(search, level->pdata[i], paths);
            } else if (depth == 0) {
                return FALSE;
            }
        }
    }
    return TRUE;
}

/* The folder of each experiment's first table. CSV files belong to the pages below their
 * experiment's folder, if there are any. */
static GPtrArray *
list_experiments(const Search *search)
{
    GPtrArray *folders = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GHashTable) known = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);

    for (guint i = 0; i < search->pages->len + search->files->len; i++) {
        gboolean is_page = i < search->pages->len;
        const PpPart *part =
            is_page ? part_at(search->pages, i) : part_at(search->files, i - search->pages->len);

        if (!pp_part_has_rows(part->kind) || !g_hash_table_add(known, g_strdup(part->experiment))) {
            continue;
        }
        g_ptr_array_add(folders, g_path_get_dirname(part->path));
        if (is_page) {
            char *parent = g_path_get_dirname(part->experiment);

            g_hash_table_add(known, g_path_get_dirname(parent));
            g_hash_table_add(known, parent);
        }
    }
    return folders;
}

GArray *
pp_parts_find(const char *folder, GError **error)
{
    g_autoptr(GArray) pages = pp_parts_new();
    g_autoptr(GArray) files = pp_parts_new();
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Search search = { pages, files, g_ptr_array_new_with_free_func(g_free), seen };
    gboolean is_searched = search_below(&search, folder, error);
    g_autoptr(GPtrArray) experiments = list_experiments(&search);

    g_ptr_array_unref(search.queue);
    if (!is_searched ||
        (experiments->len > 1 && !pp_fail_several(error, folder, experiments, "ONE View report"))) {
        return NULL;
    }
    GArray *parts = pp_parts_new();

    g_array_sort(pages, compare_parts);
    g_array_sort(files, compare_parts);
    for (guint i = 0; experiments->len == 1 && i < pages->len + files->len; i++) {
        const PpPart *part = i < pages->len ? part_at(pages, i) : part_at(files, i - pages->len);
        const PpPart *last = parts->len > 0 ? part_at(parts, parts->len - 1) : NULL;

        if (last == NULL || last->kind != part->kind || last->run != part->run) {
            pp_parts_add(parts, part->path);
        }
    }
    return parts;
}
