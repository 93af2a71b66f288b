/* Run by the build: prints the C source of `assets` for the files named as its arguments. */
#include <err.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The playground's files keep their path from its folder down; others are served at the top. */
static const char *served_path(const char *file)
{
    const char *path = strrchr(file, '/');
    for (const char *found = file; (found = strstr(found, "/src/playground/")); found++)
        path = found + strlen("/src");
    return path;
}

static void print_asset(const char *file)
{
    FILE *in = fopen(file, "rb");
    if (!in)
        err(EXIT_FAILURE, "%s", file);
    uint64_t hash = 0xCBF29CE484222325U; /* FNV-1a */
    size_t size = 0;
    printf("    {.path = \"%s\", .content.bytes = \"", served_path(file));
    for (int byte = 0; (byte = getc(in)) != EOF; size++) {
        printf("\\%03o%s", (unsigned)byte, byte == '\n' ? "\"\n\"" : "");
        hash = (hash ^ (uint64_t)byte) * 0x100000001B3U;
    }
    printf("\", .content.size = %zu, .etag = \"\\\"%016" PRIx64 "\\\"\"},\n", size, hash);
    fclose(in);
}

int main(int argc, char **argv)
{
    puts("#include \"http/assets/assets.h\"\n\nconst Asset assets[] = {");
    for (int i = 1; i < argc; i++)
        print_asset(argv[i]);
    puts("    {0},\n};");
    return fflush(stdout) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
