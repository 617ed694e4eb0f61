#include "files.h"

void put_file(const wchar_t *path, const void *data, size_t size) {
    HANDLE file = CreateFileW(path, GENERIC_WRITE, 0, NULL, CREATE_ALWAYS, 0, NULL);
    DWORD written = 0;
    require(WriteFile(file, data, (DWORD)size, &written, NULL) && CloseHandle(file));
}

void put_text(const wchar_t *path, const char *text) {
    put_file(path, text, strlen(text));
}

const char *file_start(const wchar_t *path, DWORD *size) {
    static char text[4097];
    HANDLE file = CreateFileW(path, GENERIC_READ, FILE_SHARE_READ, NULL, OPEN_EXISTING, 0, NULL);
    DWORD count = 0;
    require(ReadFile(file, text, sizeof text - 1, &count, NULL) && CloseHandle(file));
    text[count] = '\0';
    if (size)
        *size = count;
    return text;
}

uint32_t count_files(const wchar_t *pattern) {
    WIN32_FIND_DATAW found;
    HANDLE search = FindFirstFileW(pattern, &found);
    if (search == INVALID_HANDLE_VALUE)
        return 0;
    uint32_t count = 0;
    do
        count += !(found.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY);
    while (FindNextFileW(search, &found));
    FindClose(search);
    return count;
}

int enter_folder(void **state) {
    if (scratch_create(state) || scratch_enter() || !CreateDirectoryW(L"模型", NULL) ||
        !CreateDirectoryW(L"данные", NULL))
        return -1;
    const float corners[] = {0, 0, 0, 3, 0, 0, 0, 1, 0};
    put_file(L"данные\\😀.bin", corners, sizeof corners);
    put_text(L"模型\\मॉडल.gltf",
             "{\"asset\":{\"version\":\"2.0\"},\"nodes\":[{\"mesh\":0}],"
             "\"meshes\":[{\"primitives\":[{\"attributes\":{\"POSITION\":0}}]}],"
             "\"accessors\":[{\"bufferView\":0,\"componentType\":5126,\"count\":3,\"type\":\"VEC3\"}],"
             "\"bufferViews\":[{\"buffer\":0,\"byteLength\":36}],"
             "\"buffers\":[{\"uri\":\"../данные/😀.bin\",\"byteLength\":36}]}");
    return 0;
}
