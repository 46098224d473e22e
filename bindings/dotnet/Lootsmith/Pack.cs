using System;
using System.Collections.Generic;
using System.Linq;
using Lootsmith.Interop;
using static Lootsmith.Interop.Arguments;
using static Lootsmith.Interop.Results;

namespace Lootsmith;

/// <summary>A checked pack that can be reloaded. Its rollers move to each new version. Threads may share it.</summary>
public sealed class Pack : IDisposable
{
    /// <summary>Null for a pack on disk.</summary>
    private readonly string[]? foldersInMemory;

    private Pack(IntPtr pointer, string[]? foldersInMemory)
    {
        Handle = new Handle(pointer);
        this.foldersInMemory = foldersInMemory;
    }

    /// <summary>A hash of the pack's content.</summary>
    public string Version
    {
        get
        {
            Check(Native.lootsmith_pack_version(Handle, out IntPtr version));
            return TakeText(version);
        }
    }

    internal Handle Handle { get; }

    /// <summary>Loads the packs in these folders or zips as one. A later pack may change an earlier one.</summary>
    public static Pack Load(params string[] paths)
    {
        using var pins = new Pins();
        IntPtr[] pinned = pins.AddPaths(Required(paths, nameof(paths)));
        Check(Native.lootsmith_pack_load(pinned, (nuint)pinned.Length, out IntPtr pack));
        return new Pack(pack, foldersInMemory: null);
    }

    /// <summary>
    /// Loads a pack from memory. Each key is a path such as <c>data/items.json</c>. Without folders, the files are one
    /// pack. With them, the files may be several packs, as on a disk, and those in the named folders are loaded in order.
    /// </summary>
    public static Pack FromFiles(IReadOnlyDictionary<string, byte[]> files, params string[] folders)
    {
        using var pins = new Pins();
        var pinnedFiles = Required(files, nameof(files)).Select(file => Pin(file.Key, file.Value, pins)).ToArray();
        IntPtr[] pinnedFolders = pins.AddPaths(Required(folders, nameof(folders)));
        Check(Native.lootsmith_pack_from_files(
            pinnedFiles, (nuint)pinnedFiles.Length, pinnedFolders, (nuint)pinnedFolders.Length, out IntPtr pack));
        return new Pack(pack, folders.ToArray());
    }

    /// <summary>As the other <c>FromFiles</c>, for files that you have as text.</summary>
    public static Pack FromFiles(IReadOnlyDictionary<string, string> files, params string[] folders) =>
        FromFiles(ToBytes(files), folders);

    /// <summary>The pack's warnings and advice.</summary>
    public IReadOnlyList<Diagnostic> Diagnostics()
    {
        Check(Native.lootsmith_pack_diagnostics(Handle, out IntPtr diagnostics));
        return Take<NativeList, Diagnostic[]>(diagnostics, Diagnostic.ReadAll);
    }

    /// <summary>The ids of the tables, in load order.</summary>
    public IReadOnlyList<string> Tables()
    {
        Check(Native.lootsmith_pack_tables(Handle, out IntPtr tables));
        return TakeIds(tables);
    }

    /// <summary>The ids of the items, in load order.</summary>
    public IReadOnlyList<string> Items()
    {
        Check(Native.lootsmith_pack_items(Handle, out IntPtr items));
        return TakeIds(items);
    }

    /// <summary>It throws if the pack does not define the id.</summary>
    public Item Item(string id)
    {
        Check(Native.lootsmith_pack_item(Handle, Utf8.Argument(id, nameof(id)), out IntPtr item));
        return Take(item, (NativeItem native) => new Item(native));
    }

    /// <summary>The same seed, player and inputs give the same drops everywhere.</summary>
    public Roller Roller(ulong seed)
    {
        Check(Native.lootsmith_roller_new(Handle, seed, out IntPtr roller));
        return new Roller(roller);
    }

    /// <summary>Starts a question about one event of a new player, at the default inputs.</summary>
    public OddsQuery Odds(string table) => new(() =>
    {
        Check(Native.lootsmith_query_new(Handle, Utf8.Argument(table, nameof(table)), out IntPtr query));
        return new Handle(query);
    });

    /// <summary>
    /// Moves to the newest save on disk, and returns null if there was none since the last call. Call it once a frame:
    /// it does not wait. If the save has errors, they are returned once, and the last good version stays.
    /// </summary>
    public ReloadResult? Poll()
    {
        IntPtr error = Native.lootsmith_pack_poll(Handle, out byte hasChanged);
        if (error != IntPtr.Zero)
        {
            return new ReloadResult(TakeError(error, Array.Empty<TraceLine>()));
        }
        return hasChanged != 0 ? new ReloadResult(error: null) : null;
    }

    /// <summary>Reads a pack on disk again now. If it has errors this throws, and the last good version stays.</summary>
    public void Reload()
    {
        if (foldersInMemory is not null)
        {
            throw LootsmithException.Argument("a pack from memory needs its files to be reloaded");
        }
        Check(Native.lootsmith_pack_reload(Handle));
    }

    /// <summary>
    /// Gives a pack from memory all of its files again. If they have errors this throws, and the last good version stays.
    /// </summary>
    public void Reload(IReadOnlyDictionary<string, byte[]> files)
    {
        if (foldersInMemory is null)
        {
            throw LootsmithException.Argument("a pack on disk is reloaded without files");
        }
        using Pack loaded = FromFiles(files, foldersInMemory);
        Check(Native.lootsmith_pack_replace(Handle, loaded.Handle));
    }

    /// <summary>As the other <c>Reload</c>, for files that you have as text.</summary>
    public void Reload(IReadOnlyDictionary<string, string> files) => Reload(ToBytes(files));

    /// <summary>Its rollers keep working.</summary>
    public void Dispose() => Handle.Dispose();

    private static NativeFile Pin(string path, byte[] content, Pins pins) => new()
    {
        Path = pins.Add(Utf8.Argument(path, "a path")),
        Content = pins.Add(Required(content, $"the content of {path}")),
        Size = (nuint)content.Length,
    };

    private static Dictionary<string, byte[]> ToBytes(IReadOnlyDictionary<string, string> files) =>
        Required(files, nameof(files))
            .ToDictionary(file => file.Key, file => Utf8.Content(file.Value, $"the content of {file.Key}"));
}

/// <summary>What became of a save.</summary>
public sealed class ReloadResult
{
    internal ReloadResult(LootsmithException? error) => Error = error;

    /// <summary>Why the save was not used. It is null if the pack has moved to it.</summary>
    public LootsmithException? Error { get; }
}
