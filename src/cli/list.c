/* `systole list` */
#include "cli/job.h"
#include "network/topology.h"

#include <jansson.h>

static void print_networks(void) {
    puts("\nNetworks, for `systole net -t NAME`:");
    for (const BundledFile *file = bundled_networks; file->name; file++) {
        const char *title = (const char *)file->bytes + strlen("# ");
        printf("%-18s %.*s\n", file->name, (int)strcspn(title, "\n"), title);
    }
}

int cli_list(const Options *options, Error *error) {
    json_t *list = json_array();
    bool good = true;
    for (size_t i = 0; good && i < bundled_scene_count; i++) {
        const BundledScene *scene = &bundled_scenes[i];
        Document document;
        good =
            document_parse(&document, (const char *)scene->text, scene->size, scene->name, error);
        const Node *node = document_get(document.root, "title");
        const char *title = node ? node->text : scene->name;
        json_array_append_new(list, json_pack("{ssss}", "name", scene->name, "title", title));
        if (!options_value(options, OPTION_JSON))
            printf("%-18s %s\n", scene->name, title);
        document_free(&document);
    }
    if (options_value(options, OPTION_JSON)) {
        json_dumpf(list, stdout, JSON_INDENT(2));
        putchar('\n');
    } else {
        print_networks();
    }
    json_decref(list);
    return good ? STATUS_DONE : STATUS_BAD;
}
