using System;
using System.Runtime.InteropServices;

namespace Lootsmith.Interop;

/// <summary>The functions of lootsmith.h. Each returns an error or zero, and takes texts from <see cref="Utf8"/>.</summary>
internal static class Native
{
    // On Windows, lootsmith.dll would be the same file as this assembly.
    private const string Library = "lootsmith_c";
    private const CallingConvention Cdecl = CallingConvention.Cdecl;

    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern void lootsmith_free(IntPtr pointer);

    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern IntPtr lootsmith_pack_load(IntPtr[] paths, nuint pathCount, out IntPtr pack);

    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern IntPtr lootsmith_pack_from_files(
        NativeFile[] files, nuint fileCount, IntPtr[] folders, nuint folderCount, out IntPtr pack);

    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern IntPtr lootsmith_pack_poll(Handle pack, out byte hasChanged);

    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern IntPtr lootsmith_pack_reload(Handle pack);

    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern IntPtr lootsmith_pack_replace(Handle pack, Handle other);

    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern IntPtr lootsmith_pack_version(Handle pack, out IntPtr version);

    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern IntPtr lootsmith_pack_diagnostics(Handle pack, out IntPtr diagnostics);

    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern IntPtr lootsmith_pack_tables(Handle pack, out IntPtr tables);

    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern IntPtr lootsmith_pack_items(Handle pack, out IntPtr items);

    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern IntPtr lootsmith_pack_item(Handle pack, byte[] id, out IntPtr item);

    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern IntPtr lootsmith_player_new(byte[] name, out IntPtr player);

    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern IntPtr lootsmith_player_to_json(Handle player, out IntPtr json);

    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern IntPtr lootsmith_player_from_json(byte[] json, out IntPtr player);

    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern IntPtr lootsmith_player_name(Handle player, out IntPtr name);

    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern IntPtr lootsmith_player_owned(Handle player, byte[] item, out ulong count);

    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern IntPtr lootsmith_player_gained(Handle player, byte[] item, out ulong count);

    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern IntPtr lootsmith_player_pity(Handle player, byte[] id, out ulong count);

    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern IntPtr lootsmith_player_inventory(Handle player, out IntPtr inventory);

    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern IntPtr lootsmith_player_achievements(Handle player, out IntPtr achievements);

    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern IntPtr lootsmith_query_new(Handle pack, byte[] table, out IntPtr query);

    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern IntPtr lootsmith_query_set_float(Handle query, byte[] input, double value);

    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern IntPtr lootsmith_query_set_int(Handle query, byte[] input, long value);

    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern IntPtr lootsmith_query_set_bool(
        Handle query, byte[] input, [MarshalAs(UnmanagedType.U1)] bool value);

    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern IntPtr lootsmith_query_set_text(Handle query, byte[] input, byte[] value);

    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern IntPtr lootsmith_query_set_time(Handle query, long unixMicroseconds);

    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern IntPtr lootsmith_query_add_status(Handle query, byte[] status);

    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern IntPtr lootsmith_query_from_roller(
        Handle roller, byte[] table, Handle player, out IntPtr query);

    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern IntPtr lootsmith_query_set_within(Handle query, ulong events);

    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern IntPtr lootsmith_query_set_long_run(Handle query);

    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern IntPtr lootsmith_query_odds(Handle query, out IntPtr odds);

    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern IntPtr lootsmith_query_rate(Handle query, byte[] pattern, out IntPtr rate);

    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern IntPtr lootsmith_query_tries(
        Handle query, byte[] pattern, double chance, out IntPtr tries);

    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern IntPtr lootsmith_roller_new(Handle pack, ulong seed, out IntPtr roller);

    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern IntPtr lootsmith_roller_set_float(Handle roller, byte[] input, double value);

    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern IntPtr lootsmith_roller_set_int(Handle roller, byte[] input, long value);

    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern IntPtr lootsmith_roller_set_bool(
        Handle roller, byte[] input, [MarshalAs(UnmanagedType.U1)] bool value);

    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern IntPtr lootsmith_roller_set_text(Handle roller, byte[] input, byte[] value);

    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern IntPtr lootsmith_roller_set_time(Handle roller, long unixMicroseconds);

    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern IntPtr lootsmith_roller_roll(
        IntPtr roller, byte[] table, IntPtr player, out NativeEvent result);

    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern IntPtr lootsmith_roller_trace(
        Handle roller, byte[] table, Handle player, out NativeEvent result);

    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern IntPtr lootsmith_roller_craft(
        Handle roller, byte[] item, ulong times, Handle player, out NativeEvent result);

    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern IntPtr lootsmith_roller_give(
        Handle roller, byte[] item, ulong count, Handle player, out NativeEvent result);

    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern IntPtr lootsmith_roller_take(
        Handle roller, byte[] item, ulong count, Handle player, out NativeEvent result);

    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern IntPtr lootsmith_roller_grant(
        Handle roller, byte[] status, Handle player, out NativeEvent result);

    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern IntPtr lootsmith_roller_statuses(Handle roller, Handle player, out IntPtr statuses);
}
