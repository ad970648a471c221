#include "template/source_lines.h"

#include <dirent.h>
#include <errno.h>
#include <sys/stat.h>

#include "analyse/wording.h"
#include "base/confined.h"

enum {
    MOST_FILES = 1000000,
    LONGEST_LINE = 200,
    TAB_WIDTH = 4,
};

struct PpSourceTree {
    char *root;
    GHashTable *by_name; /* file name -> GPtrArray of paths from the root */
    guint count;
};

static gboolean
is_folder(const PpSourceTree *tree, const char *path, const struct dirent *entry)
{
    if (entry->d_type != DT_UNKNOWN) {
        return entry->d_type == DT_DIR;
    }
    g_autofree char *full = g_build_filename(tree->root, path, NULL);
    struct stat status;

    return lstat(full, &status) == 0 && S_ISDIR(status.st_mode);
}

static void
add_file(PpSourceTree *tree, const char *name, char *path)
{
    GPtrArray *paths = g_hash_table_lookup(tree->by_name, name);

    if (paths == NULL) {
        paths = g_ptr_array_new_with_free_func(g_free);
        g_hash_table_insert(tree->by_name, g_strdup(name), paths);
    }
    g_ptr_array_add(paths, path);
}

static gboolean
list_folder(PpSourceTree *tree, const char *folder, GQueue *pending)
{
    g_autofree char *full = g_build_filename(tree->root, folder, NULL);
    DIR *listing = opendir(full);

    if (listing == NULL) {
        return FALSE;
    }
    for (const struct dirent *entry; (entry = readdir(listing)) != NULL; tree->count++) {
        if (entry->d_name[0] == '.') {
            continue;
        }
        char *path = g_build_filename(folder, entry->d_name, NULL);

        if (is_folder(tree, path, entry)) {
            g_queue_push_tail(pending, path);
        } else {
            add_file(tree, entry->d_name, path);
        }
    }
    closedir(listing);
    return TRUE;
}

PpSourceTree *
pp_source_tree_new(const char *root, GError **error)
{
    PpSourceTree *tree = g_new0(PpSourceTree, 1);
    GQueue pending = G_QUEUE_INIT;
    PpPlace place = { .file = root };

    tree->root = g_strdup(root);
    tree->by_name =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_ptr_array_unref);

    gboolean is_sound =
        list_folder(tree, "", &pending) ||
        pp_fail_at(error, PP_ERROR_FILE, place,
                   "cannot read the source root: %s; name the folder of the sources",
                   g_strerror(errno));

    while (is_sound && pending.length > 0) {
        g_autofree char *folder = g_queue_pop_head(&pending);

        list_folder(tree, folder, &pending);
        is_sound = tree->count <= MOST_FILES ||
                   pp_fail_at(error, PP_ERROR_LIMIT, place,
                              "the source root holds over a million files; name a smaller folder");
    }
    g_queue_clear_full(&pending, g_free);
    if (!is_sound) {
        g_clear_pointer(&tree, pp_source_tree_free);
    }
    return tree;
}

void
pp_source_tree_free(PpSourceTree *tree)
{
    if (tree == NULL) {
        return;
    }
    g_free(tree->root);
    g_hash_table_unref(tree->by_name);
    g_free(tree);
}

/* How many last components two paths share. */
static guint
shared_ending(const char *a, const char *b)
{
    gsize i = strlen(a);
    gsize j = strlen(b);
    guint components = 0;

    for (; i > 0 && j > 0 && a[i - 1] == b[j - 1]; i--, j--) {
        components += a[i - 1] == '/';
    }
    return components + ((i == 0 || a[i - 1] == '/') && (j == 0 || b[j - 1] == '/'));
}

/* Returns how many files match equally well, and one of them in `path`. */
static guint
find_file(const PpSourceTree *tree, const char *file, const char **path)
{
    g_autofree char *name = g_path_get_basename(file);
    const GPtrArray *paths = g_hash_table_lookup(tree->by_name, name);
    guint longest = 0;
    guint count = 0;

    for (guint i = 0; paths != NULL && i < paths->len; i++) {
        guint shared = shared_ending(paths->pdata[i], file);

        if (shared > longest) {
            longest = shared;
            count = 0;
            *path = paths->pdata[i];
        }
        count += shared == longest;
    }
    return longest > 0 ? count : 0;
}

static char *
printable_line(const char *line, gsize length)
{
    g_autoptr(GString) spaced = g_string_new(NULL);

    for (gsize i = 0; i < length && spaced->len < (gsize)LONGEST_LINE * 8; i++) {
        do {
            g_string_append_c(spaced, line[i] == '\t' || line[i] == '\0' ? ' ' : line[i]);
        } while (line[i] == '\t' && spaced->len % TAB_WIDTH != 0);
    }
    return g_strchomp(pp_text_clean(spaced->str));
}

/* The lines from `first` to `last`, as far as the file has them. Counts all that it passes. */
static GPtrArray *
read_lines(GBytes *bytes, guint first, guint64 last, guint *count)
{
    GPtrArray *lines = g_ptr_array_new_with_free_func(g_free);
    const char *at = g_bytes_get_data(bytes, NULL);
    const char *end = at + g_bytes_get_size(bytes);

    for (*count = 0; at < end; at++) {
        const char *line = at;

        at = memchr(line, '\n', (gsize)(end - line));
        at = at != NULL ? at : end;
        if (++*count >= first && *count <= last) {
            g_ptr_array_add(lines, printable_line(line, (gsize)(at - line)));
        }
    }
    return lines;
}

static const char *
number_lines(const GPtrArray *lines, guint first, guint left_out, PpArena *arena)
{
    g_autoptr(GString) text = g_string_new(NULL);
    int width = (int)strlen(pp_compact(first + lines->len - 1, 0).text);
    gsize indent = G_MAXSIZE;

    for (guint i = 0; i < lines->len; i++) {
        const char *line = lines->pdata[i];

        indent = *line != '\0' ? MIN(indent, strspn(line, " ")) : indent;
    }
    for (guint i = 0; i < lines->len; i++) {
        const char *line = lines->pdata[i];
        g_autofree char *shown = pp_text_shorten(*line != '\0' ? line + indent : "", LONGEST_LINE);

        g_string_append_printf(text, "%s%*u%s%s", i > 0 ? "\n" : "", width, first + i,
                               *shown != '\0' ? "  " : "", shown);
    }
    if (left_out > 0) {
        g_string_append_printf(text, "\n%*s  … %s", width, "",
                               pp_count(left_out, "more line").text);
    }
    return pp_arena_copy(arena, text->str, -1);
}

static PpExcerpt
excuse(PpArena *arena, const char *file, const char *reason)
{
    return (PpExcerpt){ .text = pp_arena_printf(arena, "%s is not shown: %s.",
                                                pp_say_name(arena, file), reason) };
}

PpExcerpt
pp_source_tree_excerpt(const PpSourceTree *tree, PpExcerptRequest request, PpArena *arena)
{
    const char *file = request.lines.file;
    const char *path = NULL;
    guint matches = find_file(tree, file, &path);

    if (matches != 1) {
        return excuse(arena, file,
                      matches == 0 ? "it is not under the source root"
                                   : "several files under the source root have that name");
    }
    g_autoptr(GBytes) bytes = pp_read_confined(tree->root, path, (PpPlace){ 0 }, NULL);

    if (bytes == NULL) {
        return excuse(arena, file, "it is not a readable file inside the source root");
    }
    guint first = request.lines.first_line - MIN(request.context, request.lines.first_line - 1);
    guint own_last = MAX(request.lines.first_line, request.lines.last_line);
    guint64 last = (guint64)own_last + request.context;
    guint count;
    g_autoptr(GPtrArray) lines =
        read_lines(bytes, first, MIN(last, (guint64)first + request.most - 1), &count);

    if (count < own_last) {
        return excuse(arena, file,
                      "the file under the source root is shorter than the one that was profiled");
    }
    return (PpExcerpt){
        .text = number_lines(lines, first, (guint)MIN(last, count) - first + 1 - lines->len, arena),
        .is_code = TRUE,
    };
}
