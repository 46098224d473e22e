using System.Collections.Generic;
using System.Collections.ObjectModel;
using System.Diagnostics.CodeAnalysis;
using Lootsmith.Interop;

namespace Lootsmith;

/// <summary>An item with its count.</summary>
[SuppressMessage("Naming", "CA1711", Justification = "A stack of items is what games call it.")]
public sealed class ItemStack
{
    private static readonly ReadOnlyDictionary<string, object> NoProperties = new(new Dictionary<string, object>());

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
