#include "maps.h"

#include <stdio.h>

const char *write_text(const char *name, const char *format, ...) {
    char text[8192];
    va_list arguments;
    va_start(arguments, format);
    const int length = vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    require(length < (int)sizeof text);
    for (char *quote = text; (quote = strchr(quote, '\'')) != NULL;)
        *quote = '"';
    return scratch_write(name, text, (size_t)length);
}

void write_gradient(const char *name, uint32_t width, uint32_t height) {
    throng_color pixels[48 * 48];
    require(width <= 48 && height <= 48);
    for (uint32_t i = 0; i < width * height; i++)
        pixels[i] = (throng_color){5 * (i % width), 5 * (i / width), 200, 255};
    assert_ok(throng_image_save(scratch_path(name), &(throng_image){width, height, (uint8_t *)pixels}, NULL));
}

const throng_tiled *read_map(const char *path) {
    throng_error error = {0};
    const throng_tiled *map = throng_tiled_read(path, NULL, &error);
    assert_string_equal(error.message, "");
    require(map);
    return map;
}

void assert_refused(const char *path, throng_result code, const char *words) {
    throng_error error = {0};
    assert_null(throng_tiled_read(path, NULL, &error));
    assert_error(&error, code, words);
}

void write_twins(void) {
    scratch_add_folder("図 sets");
    write_gradient("図 sets/a&b.png", 16, 16);
    write_text(
        "図 sets/set.tsx",
        "<tileset name='set' tilewidth='8' tileheight='8' objectalignment='right'><tileoffset x='1' y='-2'/>"
        "<image source='a&amp;b.png' width='16' height='16' trans='ff00fe'/>"
        "<tile id='3' type='door'><objectgroup><object id='1' width='4.5'/></objectgroup>"
        "<animation><frame tileid='1' duration='50'/></animation></tile><tile id='0'/></tileset>");
    write_text(
        "図 sets/set.tsj",
        "{'name':'set','tilewidth':8,'tileheight':8,'objectalignment':'right','tileoffset':{'x':1,'y':-2},"
        "'image':'a&b.png','imagewidth':16,'imageheight':16,'transparentcolor':'#ff00fe',"
        "'tiles':[{'id':3,'class':'door','objectgroup':{'objects':[{'id':1,'width':4.5}]},"
        "'animation':[{'tileid':1,'duration':50}]},{'id':0}]}");
    write_text(
        "図 sets/coin.tx",
        "<template><tileset firstgid='1' source='set.tsx'/><object name='coin' gid='2147483650' width='6'>"
        "<properties><property name='worth' type='int' value='1'/>"
        "<property name='sound' type='file' value='ping.wav'/></properties></object></template>");
    write_text(
        "図 sets/coin.tj",
        "{'type':'template','tileset':{'firstgid':1,'source':'../図 sets/set.tsj'},"
        "'object':{'name':'coin','gid':2147483650,'width':6,'properties':["
        "{'name':'worth','type':'int','value':1},{'name':'sound','type':'file','value':'ping.wav'}]}}");
    write_text(
        "twin.tmx",
        "\xEF\xBB\xBF<?xml version='1.0'?>\r\n<!DOCTYPE map SYSTEM 'absent.dtd'>" MAP_2X2
        "<properties><property name='note'>a\r\n&lt;b</property><property name='ink' type='color' "
        "value='#80102030'/>"
        "<property name='boss' type='class' propertytype='Foe'><properties>"
        "<property name='speed' type='float' value='1.5'/><property name='mind' type='class'><properties>"
        "<property name='awake' type='bool' "
        "value='true'/></properties></property></properties></property></properties>"
        "<tileset firstgid='11' source='図 sets\\set.tsj'/>"
        "<group name='g' opacity='0.5' offsetx='3' parallaxy='0.5' tintcolor='#ff8000' visible='0'>"
        "<layer name='ground' width='2' height='2' opacity='0.5' offsetx='0.5' parallaxy='0.5' "
        "tintcolor='#80ffff'>"
        "<data encoding='base64' compression='zlib'>eJzjZmBg4AFiXgYwcAAAAfgAZQ==</data></layer></group>"
        "<objectgroup name='things'><object id='1' template='図 sets/coin.tj' x='2.5'>"
        "<properties><property name='worth' type='int' value='5'/></properties></object>"
        "<object id='2'><polygon points='0,0 1.5,-2'/></object><object id='3'><ellipse/></object>"
        "<object id='4'><text bold='1'>héllo</text></object></objectgroup></map>");
    write_text(
        "twin.tmj",
        "\xEF\xBB\xBF{'orientation':'orthogonal','width':2,'height':2,'tilewidth':8,'tileheight':8,\r\n"
        "'properties':[{'name':'note','value':'a\\n<b'},{'name':'ink','type':'color','value':'#80102030'},"
        "{'name':'boss','type':'class','propertytype':'Foe','value':{'speed':1.5,'mind':{'awake':true}}}],"
        "'tilesets':[{'firstgid':11,'source':'./図 sets/set.tsx'}],"
        "'layers':[{'type':'group','name':'g','opacity':0.5,'offsetx':3,'parallaxy':0.5,'tintcolor':'#ff8000'"
        ","
        "'visible':false,'layers':[{'type':'tilelayer','name':'ground','width':2,'height':2,'opacity':0.5,"
        "'offsetx':0.5,'parallaxy':0.5,'tintcolor':'#80ffff','data':[11,12,13,1073741824]}]},"
        "{'type':'objectgroup','name':'things','objects':[{'id':1,'template':'図 sets/coin.tx','x':2.5,"
        "'properties':[{'name':'worth','type':'int','value':5}]},"
        "{'id':2,'polygon':[{'x':0,'y':0},{'x':1.5,'y':-2}]},{'id':3,'ellipse':true},"
        "{'id':4,'text':{'bold':true,'text':'héllo'}}]}]}");
}
