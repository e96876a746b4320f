package scanner

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/gpucompat/gpucompat/scanner/internal/cache"
	"github.com/gpucompat/gpucompat/scanner/internal/layer"
	"github.com/gpucompat/gpucompat/scanner/internal/source"
)

// readLayers starts with the largest, so that it does not run alone at the end.
func (s *Scanner) readLayers(ctx context.Context, src *source.Source, layers []source.Layer) ([]*layer.Record, error) {
	order := make([]int, len(layers))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(layers[b].Size, layers[a].Size) })

	records := make([]*layer.Record, len(layers))
	budget := &layer.Budget{}
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(s.options.Jobs)
	for _, i := range order {
		group.Go(func() (err error) {
			read := func(meter source.Meter) (*layer.Record, error) { return src.ReadLayer(ctx, layers[i], meter) }
			if src.Streamed {
				records[i], err = read(source.Meter{Budget: budget, Read: func(int) {}})
			} else {
				records[i], err = s.cachedLayer(ctx, layers[i], budget, read)
			}
			if err != nil && layers[i].Key() != "" {
				err = fmt.Errorf("layer %d (%.19s): %w", i+1, layers[i].Key(), err)
			}
			return err
		})
	}
	return records, group.Wait()
}

// cachedLayer lets only one scan read a layer. The others wait, and then find
// it in the cache, or try for themselves if the first one failed.
func (s *Scanner) cachedLayer(ctx context.Context, l source.Layer, budget *layer.Budget, read func(source.Meter) (*layer.Record, error)) (*layer.Record, error) {
	release, err := s.opener.Cache.Claim(ctx, l.Key())
	if err != nil {
		return nil, err
	}
	defer release()
	if record := cache.Get[layer.Record](s.opener.Cache, "layer", l.Key()); record != nil {
		return record, budget.Spend(record.Usage)
	}
	if err := s.slots.Acquire(ctx, 1); err != nil {
		return nil, err
	}
	defer s.slots.Release(1)
	var progress LayerProgress = noProgress{}
	if s.options.Progress != nil {
		progress = s.options.Progress(cmp.Or(l.Key(), l.File), l.Size)
	}
	record, err := read(source.Meter{Budget: budget, Read: progress.Add})
	progress.Done(err == nil)
	if err != nil {
		return nil, err
	}
	cache.Put(s.opener.Cache, "layer", l.Key(), record)
	return record, nil
}

type noProgress struct{}

func (noProgress) Add(int)   {}
func (noProgress) Done(bool) {}
