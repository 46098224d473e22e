using System;
using System.Collections.Generic;
using System.Collections.ObjectModel;
using System.Diagnostics.CodeAnalysis;
using System.Runtime.InteropServices;
using Lootsmith.Interop;

namespace Lootsmith;

/// <summary>An item with its count.</summary>
[SuppressMessage("Naming", "CA1711", Justification = "A stack of items is what games call it.")]
public sealed class ItemStack
{
    private static readonly ReadOnlyDictionary<string, object> NoProperties = new(new Dictionary<string, object>());
    private static readonly int NativeSize = Marshal.SizeOf<NativeStack>();
    private static readonly int CountOffset = (int)Marshal.OffsetOf<NativeStack>(nameof(NativeStack.Count));

    internal ItemStack(string item, ulong count)
    {
        Item = item;
        Count = count;
        Properties = NoProperties;
    }

    internal ItemStack(NativeStack native) : this(Utf8.Read(native.Item), native.Count)
    {
        var properties = native.Properties.Read((NativeProperty property) => ReadProperty(property));
        Properties = new Dictionary<string, object>(properties);
    }

    /// <summary>The item's id.</summary>
    public string Item { get; }

    public ulong Count { get; }

    /// <summary>Each value is a bool, a long, a double or a string. Only <see cref="LootEvent.Stacks"/> have any.</summary>
    public IReadOnlyDictionary<string, object> Properties { get; }

    /// <summary>It reads single fields, since marshalling a whole struct takes longer than a roll.</summary>
    internal static ItemStack[] ReadDrops(NativeList list, Dictionary<long, string> itemIds)
    {
        if (list.Count == 0)
        {
            return Array.Empty<ItemStack>();
        }
        var stacks = new ItemStack[list.Count];
        for (int index = 0; index < stacks.Length; index++)
        {
            IntPtr native = list.First + index * NativeSize;
            IntPtr address = Marshal.ReadIntPtr(native);
            if (!itemIds.TryGetValue(address.ToInt64(), out string item))
            {
                item = itemIds[address.ToInt64()] = Utf8.Read(address);
            }
            stacks[index] = new ItemStack(item, (ulong)Marshal.ReadInt64(native, CountOffset));
        }
        return stacks;
    }

    private static KeyValuePair<string, object> ReadProperty(NativeProperty native)
    {
        object value = native.Type switch
        {
            NativePropertyType.Bool => native.AsBool != 0,
            NativePropertyType.Int => native.AsInt,
            NativePropertyType.Float => native.AsFloat,
            _ => Utf8.Read(native.AsText),
        };
        return new(Utf8.Read(native.Name), value);
    }
}
